import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { Link } from "react-router";
import { api, ask } from "../api/client.js";
import type { Citation, Comparison, ComparisonQuery } from "../api/types.js";
import { seriesColour } from "../ui/Chart.js";
import { Choice, Menu } from "../ui/Choice.js";
import { day, fourDigits, percent, signedPercent, UNKNOWN } from "../ui/format.js";
import { companyLink } from "../ui/links.js";
import { fullName, KIND_NAMES, lengthName, shortName } from "../ui/names.js";
import { Stat } from "../ui/Stat.js";
import { Loaded } from "../ui/states.js";
import { spanText, useUrl } from "../ui/url.js";
import type { Selection } from "./Peers.js";
import { type Compared, hasSnapshot, Scatter } from "./Scatter.js";

type Segment = Compared["snapshot"]["segments"][number];

const KINDS = ["business", "product", "geography"] as const;

function Figure({ column, source, text }: { column: string; source?: Citation; text: string }): ReactNode {
  const [url, setUrl] = useUrl();
  const address = { filing: source?.filing, span: spanText(source?.span), column };
  const isCurrent = url.filing === address.filing && url.span === address.span && url.column === column;
  return (
    <td className="number">
      {source && text !== UNKNOWN ? (
        <button
          type="button"
          className="figure-link"
          aria-current={isCurrent}
          onClick={() => setUrl(address, { replace: true })}
        >
          {text}
        </button>
      ) : (
        text
      )}
    </td>
  );
}

function SegmentRow({ segment, isTotal }: { segment: Segment; isTotal?: boolean }): ReactNode {
  const [revenue] = segment.sources;
  const profit = segment.sources.find(({ metric }) => metric !== revenue?.metric);
  return (
    <tr className={isTotal ? "strong" : undefined}>
      <th scope="row" className="fills clipped" title={segment.segment}>
        {segment.segment}
      </th>
      <Figure column="revenue" source={revenue} text={fourDigits(segment.revenue)} />
      <Figure column="share" source={revenue} text={percent(segment.share)} />
      <Figure column="growth" source={revenue} text={signedPercent(segment.growth)} />
      <Figure column="margin" source={profit} text={percent(segment.margin)} />
    </tr>
  );
}

function CompanyRows({ compared: { company, snapshot }, colour }: { compared: Compared; colour: string }): ReactNode {
  const { periodEnd, months, currency, segments, total } = snapshot;
  const profits = new Set([...segments, total].flatMap((one) => one?.profitMetric?.toLowerCase() ?? []));
  const facts = [day(periodEnd), currency, profits.size > 0 && `margin of ${[...profits].join(", ")}`];
  return (
    <tbody>
      <tr className="company">
        <th scope="rowgroup" colSpan={5}>
          <span className="swatch" style={{ background: colour }} />
          <Link className="strong" to={companyLink("segments", company.id, { months })}>
            {fullName(company)}
          </Link>{" "}
          <span className="muted small">{facts.filter(Boolean).join(" · ")}</span>
        </th>
      </tr>
      {segments.map((segment) => (
        <SegmentRow key={segment.segment} segment={segment} />
      ))}
      {total && <SegmentRow segment={total} isTotal />}
    </tbody>
  );
}

function Table({ comparison }: { comparison: Comparison }): ReactNode {
  const compared = comparison.companies.filter(hasSnapshot);
  const lacking = comparison.companies.flatMap(({ company, snapshot }) => (snapshot ? [] : shortName(company)));
  const [url, setUrl] = useUrl();
  const first = url.filing ? undefined : compared[0]?.snapshot.segments[0]?.sources[0];
  useEffect(() => {
    if (first) setUrl({ filing: first.filing, span: spanText(first.span), column: "revenue" }, { replace: true });
  }, [first, setUrl]);
  return (
    <>
      <Scatter comparison={comparison} />
      <table className="table peers-table" hidden={compared.length === 0}>
        <thead>
          <tr>
            <th>Segment</th>
            {["Revenue", "Share", "Growth", "Margin"].map((name) => (
              <th key={name} className="number">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        {compared.map((one, at) => (
          <CompanyRows key={one.company.id} compared={one} colour={seriesColour(at)} />
        ))}
      </table>
      {lacking.length > 0 && (
        <p className="muted padded">
          No such split of revenue was found for {lacking.join(", ")}. Try another length of period or kind of segment
          {url.asOf && ", or a later date"}.
        </p>
      )}
    </>
  );
}

export function SegmentTable({ selection }: { selection: Selection }): ReactNode {
  const [{ months = "3", kind }, setUrl] = useUrl();
  const asked = { ...selection, months, kind } as ComparisonQuery;
  const query = useQuery({ queryKey: ["compare", asked], queryFn: () => ask(api.compare.$get({ query: asked })) });
  return (
    <>
      <div className="row wraps apart padded">
        <dl className="stats">
          <Stat name="Median growth">{signedPercent(query.data?.median.growth)}</Stat>
          <Stat name="Median margin">{percent(query.data?.median.margin)}</Stat>
        </dl>
        <div className="row">
          <Choice
            label="Length of period"
            options={[3, 12].map((length) => [String(length), lengthName(length)])}
            value={months}
            onChange={(length) => setUrl({ months: length })}
          />
          <Menu
            label="Kind of segment"
            options={[["", "Any kind"], ...KINDS.map((one) => [one, KIND_NAMES[one]] as const)]}
            value={kind ?? ""}
            onChange={(one) => setUrl({ kind: one })}
          />
        </div>
      </div>
      <Loaded query={query} what="the comparison">
        {(comparison) => <Table comparison={comparison} />}
      </Loaded>
    </>
  );
}
