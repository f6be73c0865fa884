import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { api, ask, ofCompany } from "../api/client.js";
import { companiesQuery } from "../api/queries.js";
import type { Company } from "../api/types.js";
import { Dialog } from "../ui/Dialog.js";
import { counted } from "../ui/format.js";
import { IconButton } from "../ui/Icon.js";
import { companyLink } from "../ui/links.js";
import { byName, fullName } from "../ui/names.js";
import { Empty, Loaded, Problem } from "../ui/states.js";
import { useNews } from "./use-news.js";

/** A shorter list needs no filter. */
const LONG_LIST = 12;

function RemoveDialog({ company, onClose }: { company: Company; onClose(): void }): ReactNode {
  const client = useQueryClient();
  const remove = useMutation({
    mutationFn: () => ask(api.companies[":company"].$delete({ param: ofCompany(company.id) })),
    onSuccess: () => client.invalidateQueries().then(onClose),
  });
  return (
    <Dialog title={`Remove ${fullName(company)}?`} onClose={onClose}>
      <p>
        This removes its {counted(company.filingCount, "filing")} and stops following it. Your corrections stay, and
        apply if you add it again.
      </p>
      <Problem error={remove.error} />
      <div className="row">
        <button type="button" onClick={onClose}>
          Keep it
        </button>
        <button type="button" className="bad" disabled={remove.isPending} onClick={() => remove.mutate()}>
          Remove
        </button>
      </div>
    </Dialog>
  );
}

function CompanyRow({ company, onRemove }: { company: Company; onRemove(): void }): ReactNode {
  return (
    <tr>
      <th scope="row" className="fills">
        <div className="row">
          <Link className="clipped" to={companyLink("segments", company.id)}>
            {fullName(company)}
          </Link>
          {company.followed && <span className="badge good">Following</span>}
        </div>
      </th>
      <td>{company.tickers[0]}</td>
      <td className="number">{company.sic && <Link to={`/compare?sector=${company.sic}`}>{company.sic}</Link>}</td>
      <td className="number">{company.filingCount}</td>
      <td>
        <div className="row company-links">
          <Link to={companyLink("risk", company.id)}>Risk</Link>
          <Link to={companyLink("forecast", company.id)}>Forecast</Link>
          <IconButton icon="close" label={`Remove ${fullName(company)}`} onClick={onRemove} />
        </div>
      </td>
    </tr>
  );
}

export function Companies(): ReactNode {
  const query = useQuery({ ...companiesQuery, ...useNews() });
  const [filter, setFilter] = useState("");
  const [removing, setRemoving] = useState<Company | null>(null);
  const matches = ({ name, tickers }: Company): boolean =>
    [name, ...tickers].join(" ").toLowerCase().includes(filter.trim().toLowerCase());

  function table(all: Company[]): ReactNode {
    const shown = all.filter(matches).sort((a, b) => Number(b.followed) - Number(a.followed) || byName(a, b));
    if (all.length === 0) return <Empty title="No companies yet">Follow a ticker above, or drop some filings.</Empty>;
    if (shown.length === 0) return <Empty title="No company matches">Try fewer letters, or its ticker.</Empty>;
    return (
      <table className="table">
        <thead>
          <tr>
            <th>Company</th>
            <th>Ticker</th>
            <th className="number">SIC</th>
            <th className="number">Filings</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {shown.map((company) => (
            <CompanyRow key={company.id} company={company} onRemove={() => setRemoving(company)} />
          ))}
        </tbody>
      </table>
    );
  }

  return (
    <section className="card" aria-label="Companies">
      <header>
        <h2>Companies</h2>
        <span className="muted grows">{query.data?.length}</span>
        {(filter || (query.data?.length ?? 0) > LONG_LIST) && (
          <input
            type="search"
            className="compact"
            aria-label="Filter the companies"
            placeholder="Filter"
            value={filter}
            onChange={({ target }) => setFilter(target.value)}
          />
        )}
      </header>
      <Loaded query={query} what="the companies">
        {table}
      </Loaded>
      {removing && <RemoveDialog company={removing} onClose={() => setRemoving(null)} />}
    </section>
  );
}
