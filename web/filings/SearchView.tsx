import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api, ask } from "../api/client.js";
import { companiesQuery } from "../api/queries.js";
import type { Hit } from "../api/types.js";
import { FilingPane } from "../source/FilingPane.js";
import { Menu } from "../ui/Choice.js";
import { Entry } from "../ui/Entry.js";
import { counted } from "../ui/format.js";
import { byName, filingName, fullName } from "../ui/names.js";
import { Phrases } from "../ui/Phrases.js";
import { Split } from "../ui/Split.js";
import { Empty, Loaded, Warnings } from "../ui/states.js";
import { spanText, useUrl } from "../ui/url.js";

const WHILE_INDEXING = 2000;

function HitText({ hit: { filing, item, title, snippet } }: { hit: Hit }): ReactNode {
  const place = [filingName(filing), item && `Item ${item}`, title];
  return (
    <span className="grows">
      <span className="detail clipped">
        <strong>{fullName(filing.company)}</strong> · {place.filter(Boolean).join(" · ")}
      </span>
      <Phrases parts={snippet} tagOf={({ matches }) => (matches ? "mark" : "span")} />
    </span>
  );
}

export function SearchView(): ReactNode {
  const [{ q = "", company, filing, span }, setUrl] = useUrl();
  const companies = useQuery(companiesQuery).data?.toSorted(byName) ?? [];
  const query = useInfiniteQuery({
    queryKey: ["search", q, company],
    queryFn: ({ pageParam }) => ask(api.search.$get({ query: { q, company, offset: pageParam } })),
    initialPageParam: 0,
    getNextPageParam: ({ hasMore, hits }, _, offset) => (hasMore ? offset + hits.length : null),
    refetchInterval: ({ state }) => (state.data?.pages[0]?.unindexed ? WHILE_INDEXING : false),
    enabled: q !== "",
  });
  const hits = query.data?.pages.flatMap((page) => page.hits) ?? [];
  const unindexed = query.data?.pages[0]?.unindexed ?? 0;
  const chosen = hits.find((hit) => hit.filing.id === filing && spanText(hit.span) === span) ?? hits[0];

  const results = (): ReactNode => (
    <div className="scrolls">
      {unindexed > 0 && <Warnings warnings={[`still indexing ${counted(unindexed, "filing")}; more may follow`]} />}
      {hits.length === 0 && (
        <Empty title="No passage matches">Every word must be in one passage. Try fewer, or drop the quotes.</Empty>
      )}
      {hits.map((hit) => (
        <Entry
          key={`${hit.filing.id} ${hit.span}`}
          isCurrent={hit === chosen}
          onClick={() => setUrl({ filing: hit.filing.id, span: spanText(hit.span) }, { replace: true })}
        >
          <HitText hit={hit} />
        </Entry>
      ))}
      {query.hasNextPage && (
        <p className="padded">
          <button type="button" disabled={query.isFetching} onClick={() => query.fetchNextPage()}>
            Show more
          </button>
        </p>
      )}
    </div>
  );

  return (
    <Split source={<FilingPane filing={chosen?.filing.id} span={chosen?.span} hint="A passage opens here." />}>
      <title>Search · Tenkay</title>
      <header className="pane-head">
        <div className="row">
          <h1 className="clipped grows">{q ? `Passages with ${q}` : "Search"}</h1>
          <Menu
            label="Company"
            options={[["", "All companies"], ...companies.map((one) => [one.id, fullName(one)] as const)]}
            value={company ?? ""}
            onChange={(id) => setUrl({ company: id })}
          />
        </div>
      </header>
      {q ? (
        <Loaded query={query} what="the passages">
          {results}
        </Loaded>
      ) : (
        <Empty title="Search the stored Items">Type words in the box above, and a phrase in double quotes.</Empty>
      )}
    </Split>
  );
}
