import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link, useParams } from "react-router";
import { filingQuery } from "../api/queries.js";
import type { FilingContents, Span } from "../api/types.js";
import { FilingPane } from "../source/FilingPane.js";
import { Entry } from "../ui/Entry.js";
import { day, moment } from "../ui/format.js";
import { companyLink } from "../ui/links.js";
import { fullName, shortName } from "../ui/names.js";
import { Split } from "../ui/Split.js";
import { Stat } from "../ui/Stat.js";
import { Loaded, Warnings } from "../ui/states.js";
import { spanIn, spanText, useUrl } from "../ui/url.js";

interface Section {
  lead: string;
  title: string;
  span: Span;
}

function sectionsOf({ items, parts }: FilingContents): Record<string, Section[]> {
  return {
    Items: items.flatMap(({ id, title, status, spans, headingSpan }) => {
      const span = headingSpan ?? spans[0];
      return span ? { lead: id, title: status === "by-reference" ? `${title} (by reference)` : title, span } : [];
    }),
    Documents: parts.flatMap(({ type, description, filename, format, span }) =>
      type && format !== "binary" && format !== "data"
        ? { lead: type, title: description ?? filename ?? "", span }
        : [],
    ),
  };
}

function Contents({ filing }: { filing: FilingContents }): ReactNode {
  const [url, setUrl] = useUrl();
  const { id, company, cover, origin, warnings } = filing;
  const sections = sectionsOf(filing);
  const isDocument = sections.Documents?.some(({ span }) => spanText(span) === url.span);
  return (
    <Split source={<FilingPane filing={id} span={spanIn(url.span)} isPlain={isDocument} hint="" />}>
      <title>{`${shortName(company)} · ${cover.form ?? origin} · Tenkay`}</title>
      <header className="pane-head">
        <div className="row">
          <h1 className="clipped grows">{fullName(company)}</h1>
          <Link className="button" to={companyLink("segments", company.id)}>
            Segments
          </Link>
          <Link className="button" to={companyLink("risk", company.id)}>
            Risk
          </Link>
          {filing.url && (
            <a className="button" href={filing.url} target="_blank" rel="noreferrer">
              On EDGAR
            </a>
          )}
        </div>
        <dl className="stats modest">
          <Stat name="Form">{cover.form ?? "Unknown"}</Stat>
          <Stat name="Period">{day(cover.period)}</Stat>
          <Stat name="Public">{cover.publicAt ? moment(cover.publicAt) : "Unknown"}</Stat>
        </dl>
        <p className="muted small clipped">{origin}</p>
        <Warnings warnings={warnings} />
      </header>
      <div className="scrolls">
        {Object.entries(sections).map(([name, own]) => (
          <section key={name} hidden={own.length === 0}>
            <h2 className="group-title">{name}</h2>
            {own.map(({ lead, title, span }) => (
              <Entry
                key={`${lead} ${span}`}
                isCurrent={spanText(span) === url.span}
                onClick={() => setUrl({ span: spanText(span) }, { replace: true })}
              >
                <span className="lead muted">{lead}</span>
                {title}
              </Entry>
            ))}
          </section>
        ))}
      </div>
    </Split>
  );
}

/** One filing, beside its Items and exhibits. */
export function FilingView(): ReactNode {
  return (
    <Loaded query={useQuery(filingQuery(useParams().filing ?? ""))} what="the filing">
      {(filing) => <Contents filing={filing} />}
    </Loaded>
  );
}
