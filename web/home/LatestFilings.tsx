import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { api, ask } from "../api/client.js";
import { statusQuery } from "../api/queries.js";
import { day, moment } from "../ui/format.js";
import { filingLink } from "../ui/links.js";
import { fullName } from "../ui/names.js";
import { Empty, Loaded, Warnings } from "../ui/states.js";
import { useNews } from "./use-news.js";

const SHOWN = 12;

export function LatestFilings(): ReactNode {
  const query = useQuery({
    queryKey: ["latest"],
    queryFn: () => ask(api.filings.$get({ query: { limit: SHOWN } })),
    ...useNews(),
  });
  const { state, checkedAt, problems = [] } = useQuery(statusQuery).data?.watching ?? {};
  return (
    <section className="card" aria-label="Latest filings">
      <header>
        <h2 className="grows">Latest filings</h2>
        <span className="muted small">
          {state === "off" && "Not watching EDGAR"}
          {state === "waiting" && "Follow a company to watch EDGAR"}
          {state === "watching" && (checkedAt ? `EDGAR checked ${moment(checkedAt)}` : "Watching EDGAR")}
        </span>
      </header>
      <Warnings warnings={problems} />
      <Loaded query={query} what="the filings">
        {(filings) =>
          filings.length === 0 ? (
            <Empty title="No filings yet">A followed company's new filings appear here as they arrive.</Empty>
          ) : (
            <ul>
              {filings.map(({ id, company, cover, origin }) => (
                <li key={id}>
                  <Link className="entry" to={filingLink(id)}>
                    <span className="lead">
                      <span className="badge">{cover.form ?? "File"}</span>
                    </span>
                    <span className="clipped grows">{fullName(company)}</span>
                    <span className="muted number clipped">
                      {cover.filed ? day(cover.filed) : cover.period ? `for ${day(cover.period)}` : origin}
                    </span>
                  </Link>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </section>
  );
}
