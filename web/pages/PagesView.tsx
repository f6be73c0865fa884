import type { ReactNode } from "react";
import { api } from "../api/client.js";
import { Menu } from "../ui/Choice.js";
import { counted, inFull } from "../ui/format.js";
import { IconButton } from "../ui/Icon.js";
import { Split } from "../ui/Split.js";
import { Empty, Loaded } from "../ui/states.js";
import { useUrl } from "../ui/url.js";
import { PagePane } from "./PagePane.js";
import { SortFiles } from "./SortFiles.js";
import { Thumbnails } from "./Thumbnails.js";
import { BATCH, useQueue } from "./use-queue.js";
import "./pages.css";

function NoPages(): ReactNode {
  return (
    <Empty title="No pages have been sorted">
      <p>
        A classifier sorts pages, and flags those unlike any that it knows. Train one, serve it, and drop files here:
      </p>
      <code>tenkay classify train rows.jsonl --out pages</code>
      <code>tenkay serve --classifier pages</code>
    </Empty>
  );
}

function Pager({ offset, total }: { offset: number; total: number }): ReactNode {
  const [, setUrl] = useUrl();
  const goTo = (from: number) => () => setUrl({ from: Math.max(0, from) || null, page: null });
  return (
    <>
      <IconButton icon="previous" label="Earlier pages" disabled={offset === 0} onClick={goTo(offset - BATCH)} />
      <span className="muted small number">
        {inFull(offset + 1)}–{inFull(Math.min(total, offset + BATCH))}
      </span>
      <IconButton icon="next" label="Later pages" disabled={offset + BATCH >= total} onClick={goTo(offset + BATCH)} />
    </>
  );
}

export function PagesView(): ReactNode {
  const [url, setUrl] = useUrl();
  const offset = Number(url.from) || 0;
  const { batch, summary, groups, error, relabel } = useQueue(url.label, offset);
  const pages = groups.flatMap((group) => group.pages);
  const page = pages.find(({ id }) => id === url.page) ?? pages[0];
  const labels = summary?.labels ?? [];
  const total = (labels.find(({ label }) => label === url.label) ?? summary)?.pages ?? 0;
  const select = (id: string): void => setUrl({ page: id }, { replace: true });

  function label(name: string | null): void {
    if (!page) return;
    relabel(page.id, name);
    if (name !== null) select((pages[pages.indexOf(page) + 1] ?? page).id);
  }

  const source = page ? (
    <PagePane page={page} labels={labels.map((one) => one.label)} error={error} onLabel={label} />
  ) : (
    <Empty title="No page to show">The selected page opens here, to be labelled with one key.</Empty>
  );
  return (
    <Split source={source}>
      <title>Pages · Tenkay</title>
      <header className="pane-head">
        <div className="row">
          <h1>Pages</h1>
          <span className="muted clipped grows" role="status">
            {summary && `${inFull(summary.waiting)} unfamiliar · ${inFull(summary.reviewed)} reviewed`}
          </span>
          {(total > BATCH || offset > 0) && <Pager offset={offset} total={total} />}
          <Menu
            label="Class"
            options={[
              ["", `All ${counted(summary?.pages ?? 0, "page")}`],
              ...labels.map((one) => [one.label, `${one.label} (${inFull(one.pages)})`] as const),
            ]}
            value={url.label ?? ""}
            onChange={(name) => setUrl({ label: name, page: null, from: null })}
          />
          {Boolean(summary?.reviewed) && (
            <a
              className="button"
              href={api.pages.rows.$url().href}
              download
              title="The reviewed pages, as rows to train on"
            >
              Export
            </a>
          )}
        </div>
        <SortFiles />
      </header>
      <Loaded query={batch} what="the pages">
        {(loaded) =>
          page ? (
            <Thumbnails
              groups={groups}
              current={page}
              onSelect={select}
              onConfirm={() => label(page.corrected ?? page.label)}
            />
          ) : loaded.summary.pages > 0 ? (
            <Empty title="No pages are in this class">Choose another above.</Empty>
          ) : (
            <NoPages />
          )
        }
      </Loaded>
    </Split>
  );
}
