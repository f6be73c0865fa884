import type { ReactNode } from "react";
import type { Citation, Printed, Reconciliation, Sheet } from "../api/types.js";
import { Entry } from "../ui/Entry.js";
import { wholePercent } from "../ui/format.js";
import { filingName } from "../ui/names.js";
import { Empty } from "../ui/states.js";
import { CorrectionList } from "./Corrections.js";
import type { Place, Row } from "./rows.js";
import type { Edits } from "./use-edits.js";

interface Props {
  sheet: Sheet;
  place: Place;
  edits: Edits;
  shown: Citation | undefined;
  onShow(citation: Citation): void;
}

const isSame = (a: Citation, b?: Citation): boolean => a.filing === b?.filing && a.span[0] === b.span[0];

function Working({ sum, row: { unit } }: { sum: Reconciliation; row: Row }): ReactNode {
  const ending = [
    { segment: "Gap", value: sum.gap },
    { segment: "Total", value: sum.total },
  ];
  return (
    <>
      {[...sum.parts, ...sum.reconciling, ...ending].map(({ segment, value }) => (
        <div key={`${segment} ${value}`} className="entry">
          <span className="clipped grows">{segment}</span>
          <span className="number">{value === null ? "unknown" : unit.show(value)}</span>
        </div>
      ))}
      {sum.subtotals.length > 0 && (
        <p className="muted padded">Not counted, as subtotals: {sum.subtotals.join(", ")}.</p>
      )}
    </>
  );
}

/** Where the selected figure comes from: every filing that prints it, and every correction of it. */
export function History({ sheet, place: { row, column }, edits, shown, onShow }: Props): ReactNode {
  const [cell, sum] = [row.cells[column], row.sums[column]];
  if (sum) return <Working sum={sum} row={row} />;
  if (!cell) return <Empty title="No figure is selected">Select one to see each filing that prints it.</Empty>;

  function line(printed: Printed, note: string | false): ReactNode {
    const filing = sheet.filings.find(({ id }) => id === printed.filing);
    const evidence = printed.evidence === "xbrl" ? "tagged in XBRL" : `${wholePercent(printed.confidence)} sure`;
    return (
      <Entry
        key={`${printed.filing} ${printed.span}`}
        isCurrent={isSame(printed, shown)}
        onClick={() => onShow(printed)}
      >
        <span className="grows">
          {filing && filingName(filing)}
          <span className="detail clipped">
            {[printed.segment, printed.metric, evidence].filter(Boolean).join(" · ")}
          </span>
        </span>
        {note && <span className="badge">{note}</span>}
        <span className="number">{row.unit.show(printed.value)}</span>
      </Entry>
    );
  }

  const noteOn = (version: Printed): string | false =>
    cell.scaleConflicts.some((other) => isSame(version, other))
      ? "another scale"
      : !cell.corrected && isSame(version, cell.sources[0]) && "in use";
  return (
    <>
      <CorrectionList
        sheet={sheet}
        edits={edits}
        shown={sheet.corrections.filter(({ id }) => cell.corrections.includes(id))}
      />
      {cell.derived && cell.sources.map((source, at) => line(source, at === 0 ? "the year" : "less"))}
      {cell.versions.toReversed().map((version) => line(version, noteOn(version)))}
    </>
  );
}
