import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { filingQuery } from "../api/queries.js";
import type { FilingContents } from "../api/types.js";
import { day, wholePercent } from "../ui/format.js";
import { IconButton } from "../ui/Icon.js";
import { filingLink } from "../ui/links.js";
import { filingName, shortName } from "../ui/names.js";
import { Empty } from "../ui/states.js";
import { useWidth } from "../ui/use-width.js";
import { FilingFrame, type Marks } from "./FilingFrame.js";
import "./source.css";

interface Props extends Marks {
  filing: string | null | undefined;
  /** What to do when there is no filing to show. */
  hint: string;
}

/** A row of figures crosses filings, and a large one is slow to open, so this many stay open. */
const MOST_OPEN = 6;
/** Filings are laid out for a page about this many pixels wide. */
const PAGE_WIDTH = 740;
const [LEAST_FIT, ZOOM_STEP, MOST_STEPS] = [0.7, 1.15, 4];

/** The filings that were shown last, in a fixed order, since a frame that is moved loads again. */
function useOpenFilings(filing: Props["filing"]): string[] {
  const [recent, setRecent] = useState<string[]>([]);
  if (filing && recent[0] !== filing)
    setRecent([filing, ...recent.filter((other) => other !== filing)].slice(0, MOST_OPEN));
  return recent.toSorted();
}

function Caption({ filing, position }: { filing: FilingContents; position?: number }): ReactNode {
  const page = filing.pages.find(({ span }) => position !== undefined && position < span[1]);
  return (
    <>
      <strong className="clipped">{shortName(filing.company)}</strong>
      <Link className="clipped" to={filingLink(filing.id)}>
        {filingName(filing)}
      </Link>
      <span className="muted clipped grows">
        {[
          filing.cover.filed !== filing.cover.period && filing.cover.filed && `filed ${day(filing.cover.filed)}`,
          page && `page ${page.number}`,
        ]
          .filter(Boolean)
          .join(" · ")}
      </span>
    </>
  );
}

export function FilingPane({ filing, hint, ...marks }: Props): ReactNode {
  const open = useOpenFilings(filing);
  const { data } = useQuery({ ...filingQuery(filing ?? ""), enabled: Boolean(filing) });
  const [desk, width] = useWidth();
  const [steps, setSteps] = useState(0);
  const scale = Math.min(1, Math.max(LEAST_FIT, width / PAGE_WIDTH)) * ZOOM_STEP ** steps;

  return (
    <section className="pane" aria-label="Source">
      <header className="filing-head">
        {data ? <Caption filing={data} position={marks.span?.[0]} /> : <span className="muted grows">Source</span>}
        <IconButton icon="minus" label="Zoom out" disabled={steps <= -MOST_STEPS} onClick={() => setSteps(steps - 1)} />
        <span className="muted small number">{wholePercent(scale)}</span>
        <IconButton icon="plus" label="Zoom in" disabled={steps >= MOST_STEPS} onClick={() => setSteps(steps + 1)} />
      </header>
      <div ref={desk} className="filing-desk">
        {!filing && <Empty title="No source to show">{hint}</Empty>}
        {open.map((id) => (
          <FilingFrame key={id} filing={id} scale={scale} isShown={id === filing} {...(id === filing && marks)} />
        ))}
      </div>
    </section>
  );
}
