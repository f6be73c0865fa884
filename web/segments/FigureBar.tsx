import type { ReactNode } from "react";
import type { Cell, Reconciliation, Sheet } from "../api/types.js";
import { percent, signedPercent } from "../ui/format.js";
import { KIND_NAMES } from "../ui/names.js";
import { Message, Problem } from "../ui/states.js";
import { Badges } from "./marks.js";
import { metricName, NAME, type Place, periodName, type Row } from "./rows.js";
import type { Actions } from "./use-actions.js";
import type { Change, Edits } from "./use-edits.js";

interface Props {
  sheet: Sheet;
  place: Place;
  actions: Actions;
  edits: Edits;
  onPick?(): void;
}

function Figure({ cell, row }: { cell: Cell; row: Row }): ReactNode {
  const ratios = [
    cell.growth !== null && `${signedPercent(cell.growth)} on the year`,
    cell.share !== null && `${percent(cell.share)} of the mix`,
    cell.margin !== null && `${percent(cell.margin)} margin`,
  ];
  return (
    <>
      <strong className="figure-value">{row.unit.show(cell.value)}</strong>
      <Badges cell={cell} />
      <span className="muted clipped">{[row.unit.name, ...ratios].filter(Boolean).join(" · ")}</span>
    </>
  );
}

function Sum({ sum: { total, gap, reconciles }, row: { unit } }: { sum: Reconciliation; row: Row }): ReactNode {
  if (total === null || gap === null) return <span className="muted">No filing prints a total for this period.</span>;
  return (
    <>
      <strong className="figure-value">{unit.show(gap)}</strong>
      <span className={`badge ${reconciles ? "good" : "caution"}`}>{reconciles ? "adds up" : "gap"}</span>
      <span className="muted clipped">
        The parts come to {unit.show(total - gap)}, and the total is {unit.show(total)}
      </span>
    </>
  );
}

function Selected({ place: { row, column } }: { place: Place }): ReactNode {
  const [cell, sum] = [row.cells[column], row.sums[column]];
  if (cell) return <Figure cell={cell} row={row} />;
  if (sum) return <Sum sum={sum} row={row} />;
  if (row.segment === null) return <span className="muted">The total, less the segments and corporate amounts.</span>;
  if (column !== NAME) return <span className="muted">No figure. Type one, or pick it from the filing.</span>;
  return <span className="muted clipped">Printed as {row.printedSegments.join("; ")}</span>;
}

function Conflict({ change, sheet, edits, actions }: Props & { change: Change }): ReactNode {
  return (
    <div className="notice failed" role="alert">
      <p className="grows">
        <Message text={edits.error?.message.split(";")[0] ?? ""} /> You wanted to <strong>{change.summary}</strong>.
      </p>
      <button
        type="button"
        className="compact"
        onClick={() => edits.save({ ...change, edit: { ...change.edit, revision: sheet.revision } })}
      >
        Save mine
      </button>
      <button type="button" className="compact" onClick={actions.cancel}>
        Keep theirs
      </button>
    </div>
  );
}

/** The selected figure in words, and what can be done to it. */
export function FigureBar(props: Props): ReactNode {
  const { sheet, place, actions, edits, onPick } = props;
  const { row, column } = place;
  const period = sheet.periods[column];
  const buttons: [label: string, key: string, act: (() => void) | undefined][] = [
    [period ? "Edit" : "Rename", "Enter", actions.edit],
    ["Pick", "P", onPick],
    ["Reject", "Delete", actions.reject],
    ["Undo", "U", actions.undo],
  ];
  return (
    <section className="figure-bar" aria-label="Selected figure">
      <div className="row">
        <div className="clipped grows">
          <strong>{row.label}</strong>
          <span className="muted">
            {period ? ` · ${metricName(row.block)} · ${periodName(period)}` : ` · ${KIND_NAMES[row.kind]}`}
          </span>
        </div>
        {buttons.map(([label, key, act]) => (
          <button
            key={key}
            type="button"
            className="compact"
            title={`Key: ${key}`}
            disabled={!act}
            onClick={() => act?.()}
          >
            {label}
          </button>
        ))}
      </div>
      <div className="row figure-line">
        <Selected place={place} />
      </div>
      {edits.conflict ? <Conflict {...props} change={edits.conflict} /> : <Problem error={edits.error} />}
      <div role="status">{edits.saved && <p className="saved clipped">Done: {edits.saved.summary}</p>}</div>
    </section>
  );
}
