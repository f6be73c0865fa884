import { memo, type ReactNode } from "react";
import type { Cell, Reconciliation, Sheet } from "../api/types.js";
import { percent, signedPercent } from "../ui/format.js";
import { Marked, marksOf } from "./marks.js";
import { NAME, type Row } from "./rows.js";

export const MEASURES = { value: "Values", growth: "Growth", ratio: "Mix, margin" };
export type Measure = keyof typeof MEASURES;

interface Props {
  row: Row;
  index: number;
  periods: Sheet["periods"];
  measure: Measure;
  /** The selected column, if this is the selected row. */
  selected?: number;
  editor?: ReactNode;
}

function textOf(cell: Cell, { unit }: Row, measure: Measure): string {
  if (measure === "value") return unit.show(cell.value);
  return measure === "growth" ? signedPercent(cell.growth) : percent(cell.share ?? cell.margin);
}

function gapOf({ gap, reconciles }: Reconciliation, { unit }: Row): ReactNode {
  if (gap === null) return null;
  if (!reconciles) return <span className="gap">{unit.show(gap)}</span>;
  return (
    <span className="good" role="img" aria-label="Adds up">
      ✓
    </span>
  );
}

function Name({ label }: { label: string }): ReactNode {
  const [, parent, own = label] = label.match(/^(.+)( → .+)$/) ?? [];
  return (
    <span className="name">
      {parent && <span className="muted clipped">{parent}</span>}
      <span className="clipped">{own}</span>
    </span>
  );
}

/** Memoised, so that moving the selection draws two rows and not the sheet. */
export const GridRow = memo(({ row, index, periods, measure, selected, editor }: Props): ReactNode => {
  const placed = (column: number) => ({
    "data-column": column,
    "aria-selected": column === selected,
    tabIndex: column === selected ? 0 : -1,
  });
  return (
    <>
      {row.title && (
        <tr className="kind">
          <td colSpan={periods.length + 1}>
            <span>{row.title}</span>
          </td>
        </tr>
      )}
      <tr data-row={index} className={row.segment === null ? "gaps" : row.kind}>
        <th scope="row" title={row.label} {...placed(NAME)}>
          <Name label={row.label} />
          {selected === NAME && editor}
        </th>
        {periods.map(({ periodEnd }, column) => {
          const [cell, sum] = [row.cells[column], row.sums[column]];
          return (
            <td key={periodEnd} {...placed(column)}>
              {cell ? <Marked marks={marksOf(cell)}>{textOf(cell, row, measure)}</Marked> : sum && gapOf(sum, row)}
              {selected === column && editor}
            </td>
          );
        })}
      </tr>
    </>
  );
});
