import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { api, ask } from "../api/client.js";
import { NEWS_INTERVAL } from "../api/queries.js";
import type { Doubt } from "../api/types.js";
import { compact, counted, month } from "../ui/format.js";
import { companyLink } from "../ui/links.js";
import { KIND_NAMES, shortName } from "../ui/names.js";
import { Empty, Loaded } from "../ui/states.js";

const AT_FIRST = 6;
const MORE = 25;

const REASONS: Record<Doubt["reason"], { badge: string; say(doubt: Doubt): string }> = {
  segment: { badge: "Unsure", say: ({ segment }) => `Is “${segment}” a segment?` },
  scale: { badge: "Scale", say: ({ segment }) => `Filings give “${segment}” different scales` },
  gap: { badge: "Gap", say: ({ kind, value }) => `${KIND_NAMES[kind]} miss the total by ${compact(Math.abs(value))}` },
};

function DoubtLink({ doubt }: { doubt: Doubt }): ReactNode {
  const { reason, company, metric, currency, kind, segment, periodEnd, months, count } = doubt;
  const place = { months: months ?? 0, metric, currency, kind, segment, period: periodEnd };
  return (
    <Link className="entry" to={companyLink("segments", company.id, place)}>
      <span className="lead">
        <span className="badge caution">{REASONS[reason].badge}</span>
      </span>
      <span className="grows">
        {REASONS[reason].say(doubt)}
        <span className="detail clipped">
          {[shortName(company), metric, month(periodEnd), count > 1 && `and ${count - 1} more`]
            .filter(Boolean)
            .join(" · ")}
        </span>
      </span>
    </Link>
  );
}

export function NeedsReview(): ReactNode {
  const query = useQuery({
    queryKey: ["review"],
    queryFn: () => ask(api.review.$get()),
    refetchInterval: 3 * NEWS_INTERVAL,
  });
  const [shown, setShown] = useState(AT_FIRST);
  return (
    <section className="card" aria-label="Needs review">
      <header>
        <h2>Needs review</h2>
        <span className="muted">{query.data && query.data.doubts.length + query.data.pages}</span>
      </header>
      <Loaded query={query} what="what needs review">
        {({ doubts, pages }) => (
          <>
            {doubts.length + pages === 0 && (
              <Empty title="Nothing needs review">
                Doubtful segments, revenue that does not add up, and unfamiliar pages will be listed here.
              </Empty>
            )}
            {pages > 0 && (
              <Link className="entry" to="/pages">
                <span className="lead">
                  <span className="badge caution">Pages</span>
                </span>
                {counted(pages, "unfamiliar page")} to label
              </Link>
            )}
            {doubts.slice(0, shown).map((doubt) => (
              <DoubtLink key={[doubt.company.id, doubt.reason, doubt.kind, doubt.segment].join()} doubt={doubt} />
            ))}
            {doubts.length > shown && (
              <button type="button" className="quiet more" onClick={() => setShown(shown + MORE)}>
                Show more
              </button>
            )}
          </>
        )}
      </Loaded>
    </section>
  );
}
