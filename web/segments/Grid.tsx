import { type KeyboardEvent, type MouseEvent, type ReactNode, useEffect, useMemo, useRef } from "react";
import type { Sheet } from "../api/types.js";
import { day } from "../ui/format.js";
import { useWidth } from "../ui/use-width.js";
import { CellEditor } from "./CellEditor.js";
import { GridRow, type Measure } from "./GridRow.js";
import { metricName, NAME, type Place, periodName, type Row } from "./rows.js";
import type { Actions } from "./use-actions.js";
import { widthsOf } from "./widths.js";

interface Props {
  sheet: Sheet;
  blocks: Row[][];
  rows: Row[];
  place: Place;
  measure: Measure;
  actions: Actions;
  onSelect(place: Place): void;
}

const PAGE = 10;
const MOVES: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-PAGE, 0],
  PageDown: [PAGE, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};
const RATIOS = { revenue: "share of the segments' sum", profit: "margin on revenue", other: "has no share or margin" };

const within = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

function MetricRow({ row: { block, unit }, measure, width }: { row: Row; measure: Measure; width: number }): ReactNode {
  const caption = { value: unit.name, growth: "growth on a year before", ratio: RATIOS[block.measure] }[measure];
  return (
    <tr className="metric">
      <th scope="rowgroup" colSpan={width}>
        <span>
          {metricName(block)} <small>{caption}</small>
        </span>
      </th>
    </tr>
  );
}

export function Grid({ sheet: { periods }, blocks, rows, place, measure, actions, onSelect }: Props): ReactNode {
  const table = useRef<HTMLTableElement>(null);
  const [scroller, width] = useWidth();
  const { names, period: across } = useMemo(() => widthsOf(rows, periods.length, width), [rows, periods, width]);
  const indexes = new Map(rows.map((row, index) => [row, index]));
  const [index, { column }, { draft }] = [indexes.get(place.row) ?? 0, place, actions];

  // After every drawing, since an edit or a closed panel can leave the focus nowhere.
  useEffect(() => {
    const { activeElement, body } = document;
    if (!draft && (activeElement === body || table.current?.contains(activeElement)))
      table.current?.querySelector<HTMLElement>("[aria-selected=true]")?.focus({ preventScroll: true });
  });
  useEffect(() => {
    const cell = table.current?.querySelector(`[data-row="${index}"] > [data-column="${column}"]`);
    if (width > 0) cell?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [index, column, width]);

  function onKeyDown(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey, altKey } = event;
    if (draft || ctrlKey || metaKey || altKey) return;
    const move = MOVES[key];
    if (event.repeat && !move) return;
    if (move) {
      const row = rows[within(index + move[0], 0, rows.length - 1)] as Row;
      onSelect({ row, column: within(column + move[1], NAME, periods.length - 1) });
    } else if (key === "Enter" || key === "F2") actions.edit?.();
    else if (key === "Delete" || key === "Backspace") actions.reject?.();
    else if (column !== NAME && /^[\d(.-]$/.test(key)) actions.edit?.(key);
    else return;
    event.preventDefault();
  }

  function onClick({ target, detail }: MouseEvent): void {
    const cell = (target as Element).closest<HTMLElement>("[data-column]");
    const row = rows[Number(cell?.parentElement?.dataset.row)];
    if (!row || target instanceof HTMLInputElement) return;
    if (detail === 2) actions.edit?.();
    else onSelect({ row, column: Number(cell?.dataset.column) });
  }

  const editor = draft && <CellEditor label={column === NAME ? "Name" : "Value"} draft={draft} actions={actions} />;
  return (
    <div ref={scroller} className="scrolls sheet-scroller" style={{ scrollPaddingLeft: names }}>
      <table
        ref={table}
        style={{ width: names + periods.length * across }}
        className="sheet"
        // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: ARIA's own pattern for a grid is a table.
        role="grid"
        aria-label="Figures"
        onKeyDown={onKeyDown}
        onClick={onClick}
      >
        <thead>
          <tr>
            <th scope="col" style={{ width: names }}>
              Segment
            </th>
            {periods.map((period) => (
              <th key={period.periodEnd} scope="col">
                {periodName(period)}
                <small>{day(period.periodEnd)}</small>
              </th>
            ))}
          </tr>
        </thead>
        {blocks.map((own) => (
          <tbody key={own[0]?.key}>
            <MetricRow row={own[0] as Row} measure={measure} width={periods.length + 1} />
            {own.map((row) => (
              <GridRow
                key={row.key}
                {...{ row, periods, measure }}
                index={indexes.get(row) ?? 0}
                {...(row === place.row && { selected: column, editor })}
              />
            ))}
          </tbody>
        ))}
      </table>
    </div>
  );
}
