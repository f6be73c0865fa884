import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { api, ask } from "../api/client.js";
import type { FactorShare, HeadingShare, RiskComparison } from "../api/types.js";
import { needsOf, ScoringMenus, useScoring } from "../risk/Scoring.js";
import { levelOf, shadeColour, strengthAmong } from "../source/shades.js";
import { Entry } from "../ui/Entry.js";
import { counted, decimal, signedFine, UNKNOWN } from "../ui/format.js";
import { companyLink } from "../ui/links.js";
import { fullName, shortName } from "../ui/names.js";
import { Loaded } from "../ui/states.js";
import { spanText, useUrl } from "../ui/url.js";
import { Run } from "../work/Run.js";
import type { Selection } from "./Peers.js";

const USUAL_HEADINGS = "general";
const ABSENCES = { "no-report": "No 10-K is stored for", "no-factors": "No risk factors were found for" };

const largestFirst = ({ factors }: HeadingShare): FactorShare[] =>
  factors.toSorted((a, b) => (b.value ?? 0) - (a.value ?? 0));

function Heat({ comparison: { headings, companies } }: { comparison: RiskComparison }): ReactNode {
  const [url, setUrl] = useUrl();
  const scored = companies.flatMap(({ company, filing, explanation }) =>
    filing && explanation ? { company, filing: filing.id, ...explanation } : [],
  );
  const strength = strengthAmong(scored.flatMap(({ attributions }) => attributions.map(({ value }) => value)));
  const shareOf = (one: (typeof scored)[number] | undefined, name?: string): HeadingShare | undefined =>
    one?.attributions.find(({ heading, factors }) => heading === name && factors.length > 0);
  const chosen = scored.find(({ filing }) => filing === url.filing);
  const open = shareOf(chosen, url.heading);
  const scoring = { headings: url.headings ?? USUAL_HEADINGS, scorer: url.scorer };

  function cell(one: (typeof scored)[number], heading: string): ReactNode {
    const share = shareOf(one, heading);
    if (!share) return <td key={one.filing}>{UNKNOWN}</td>;
    const address = { filing: one.filing, heading, span: spanText(largestFirst(share)[0]?.span) };
    return (
      <td key={one.filing} style={{ background: shadeColour(levelOf(strength(share.value))) }}>
        <button
          type="button"
          className="figure-link"
          aria-current={share === open}
          onClick={() => setUrl(address, { replace: true })}
        >
          {decimal(share.value)}
        </button>
      </td>
    );
  }

  return (
    <>
      <div className="heat" hidden={scored.length === 0}>
        <table className="table">
          <thead>
            <tr>
              <th>Heading</th>
              {scored.map(({ company, filing }) => (
                <th key={filing} className="number clipped" title={fullName(company)}>
                  <Link to={companyLink("risk", company.id, { filing, ...scoring })}>{shortName(company)}</Link>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {headings.map((heading) => (
              <tr key={heading}>
                <th scope="row">{heading}</th>
                {scored.map((one) => cell(one, heading))}
              </tr>
            ))}
            <tr className="strong">
              <th scope="row">Score, of 10</th>
              {scored.map(({ filing, score }) => (
                <td key={filing}>{decimal(score)}</td>
              ))}
            </tr>
          </tbody>
        </table>
      </div>
      {chosen && open && (
        <section>
          <h2 className="group-title">
            {fullName(chosen.company)} · {open.heading}
          </h2>
          {largestFirst(open).map(({ title, span, value }) => (
            <Entry
              key={`${span}`}
              isCurrent={spanText(span) === url.span}
              onClick={() => setUrl({ span: spanText(span) }, { replace: true })}
            >
              <span className="grows clamped">{title}</span>
              <span className="figure number">{signedFine(value)}</span>
            </Entry>
          ))}
        </section>
      )}
    </>
  );
}

export function RiskTable({ selection }: { selection: Selection }): ReactNode {
  const scoring = useScoring(USUAL_HEADINGS);
  const asked = { ...selection, ...scoring };
  const query = useQuery({
    queryKey: ["compare risk", asked],
    queryFn: () => ask(api.compare.risk.$get({ query: asked })),
  });
  const having = (status: string): RiskComparison["companies"] =>
    query.data?.companies.filter((one) => one.status === status) ?? [];
  const filings = having("unscored").flatMap(({ filing }) => filing?.id ?? []);
  return (
    <>
      <div className="row padded">
        <p className="muted grows">Each heading's part of the score, in each company's latest 10-K.</p>
        <ScoringMenus usual={USUAL_HEADINGS} />
      </div>
      {filings.length > 0 && (
        <Run request={{ kind: "risk", filings, ...scoring }} action="Score the risk" needs={needsOf(scoring)}>
          {counted(filings.length, "filing is", "filings are")} not yet scored under these headings.
        </Run>
      )}
      <Loaded query={query} what="the comparison">
        {(comparison) => <Heat comparison={comparison} />}
      </Loaded>
      {Object.entries(ABSENCES).map(([status, words]) => {
        const names = having(status).map(({ company }) => shortName(company));
        return (
          <p key={status} className="muted padded" hidden={names.length === 0}>
            {words} {names.join(", ")}.
          </p>
        );
      })}
    </>
  );
}
