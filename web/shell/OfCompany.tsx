import { useQuery } from "@tanstack/react-query";
import { type ComponentType, type ReactNode, useEffect } from "react";
import { Link, Navigate, useNavigate, useParams } from "react-router";
import { failedWith } from "../api/client.js";
import { companiesQuery, companyQuery } from "../api/queries.js";
import type { CompanyFilings } from "../api/types.js";
import { capitalised } from "../ui/format.js";
import { type CompanyView, companyLink } from "../ui/links.js";
import { byName, fullName, shortName } from "../ui/names.js";
import { Empty, Loaded } from "../ui/states.js";
import { useStored } from "../ui/use-stored.js";

export interface CompanyProps {
  company: CompanyFilings;
  /** The view's title, which also changes the company. */
  heading: ReactNode;
}

interface Props {
  view: CompanyView;
  show: ComponentType<CompanyProps>;
}

function NoCompany({ title }: { title: string }): ReactNode {
  return (
    <Empty title={title}>
      <p>
        Add a ticker or drop some filings on <Link to="/">Home</Link>.
      </p>
    </Empty>
  );
}

function Heading({ view, company }: { view: CompanyView; company: CompanyFilings }): ReactNode {
  const [companies, navigate] = [useQuery(companiesQuery).data ?? [company], useNavigate()];
  return (
    <h1 className="row grows" aria-label={`${capitalised(view)} of ${fullName(company)}`}>
      <select
        className="company-menu"
        aria-label="Company"
        value={company.id}
        onChange={({ target }) => navigate(companyLink(view, target.value))}
      >
        {companies.toSorted(byName).map((one) => (
          <option key={one.id} value={one.id}>
            {fullName(one)}
          </option>
        ))}
      </select>
    </h1>
  );
}

function Named({ view, show: View, id }: Props & { id: string }): ReactNode {
  const query = useQuery(companyQuery(id));
  const [last, remember] = useStored("company");
  const found = query.data?.id;
  useEffect(() => {
    if (found && found !== last) remember(found);
  }, [found, last, remember]);
  if (failedWith(query.error, "unknown")) return <NoCompany title="The workspace has no such company" />;
  return (
    <Loaded query={query} what="the company">
      {(company) => (
        <>
          <title>{`${shortName(company)} · ${capitalised(view)} · Tenkay`}</title>
          <View company={company} heading={<Heading view={view} company={company} />} />
        </>
      )}
    </Loaded>
  );
}

/** Goes to the company that was open last, or else the one with most filings. */
function Usual({ view }: { view: CompanyView }): ReactNode {
  const [query, [last]] = [useQuery(companiesQuery), useStored("company")];
  return (
    <Loaded query={query} what="the companies">
      {(all) => {
        const usual = all.find(({ id }) => id === last) ?? all.toSorted((a, b) => b.filingCount - a.filingCount)[0];
        return usual ? <Navigate replace to={companyLink(view, usual.id)} /> : <NoCompany title="No companies yet" />;
      }}
    </Loaded>
  );
}

/** A view of the company that the address names. */
export function OfCompany(props: Props): ReactNode {
  const { company } = useParams();
  return company ? <Named {...props} id={company} /> : <Usual view={props.view} />;
}
