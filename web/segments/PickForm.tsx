import { type ReactNode, type SyntheticEvent, useEffect, useRef, useState } from "react";
import type { Kind, Sheet, TableCell } from "../api/types.js";
import { Menu } from "../ui/Choice.js";
import { day } from "../ui/format.js";
import { filingName, KIND_NAMES } from "../ui/names.js";
import { Problem, Warnings } from "../ui/states.js";
import type { UrlValues } from "../ui/url.js";
import { CellFinder } from "./CellFinder.js";
import { isSegment, metricName, type Place, periodName, type Row } from "./rows.js";
import type { Edits } from "./use-edits.js";
import type { Picking } from "./use-picking.js";

interface Props {
  sheet: Sheet;
  /** The first row of each block. */
  metrics: Row[];
  place: Place;
  picking: Picking;
  edits: Edits;
  /** With the figure's address, if it was saved. */
  onEnd(address?: UrlValues): void;
}

interface Figure {
  segment: string;
  kind: Kind;
  periodEnd: string;
}

function firstGuess({ sheet, place: { row, column }, picking: { cell, purpose } }: Props): Figure {
  const selected = (sheet.periods[column] ?? sheet.periods.at(-1))?.periodEnd ?? "";
  if (purpose === "selected") return { segment: row.label, kind: row.kind, periodEnd: selected };
  // Some tables have their segments across.
  const isKnown = (header: string): boolean =>
    row.block.rows.some(({ segment, kind }) => segment === header && kind !== "total");
  const label = cell?.row.at(-1) ?? "";
  const segment = [label, ...(cell?.column ?? [])].find(isKnown) ?? label;
  const kind =
    row.block.rows.find((known) => known.segment === segment)?.kind ?? (isSegment(row) ? row.kind : "business");
  const listed = sheet.periods.find(({ periodEnd }) => periodEnd === cell?.periodEnd);
  return { segment, kind, periodEnd: listed?.periodEnd ?? selected };
}

function doubtsAbout(cell: TableCell | null, periodEnd: string, { months }: Sheet): string[] {
  if (!cell) return [];
  const differs = cell.periodEnd !== null && (cell.periodEnd !== periodEnd || cell.months !== months);
  return [
    cell.value === null && "its table does not give its scale, so type the value",
    cell.unit === "percent" && "that cell is a percentage",
    differs && `that cell is for ${cell.months ? `${cell.months} months to ` : ""}${day(cell.periodEnd)}`,
  ].filter((doubt) => doubt !== false);
}

function Fields(props: Props): ReactNode {
  const { sheet, metrics, place, picking, edits, onEnd } = props;
  const { cell, filing, revision } = picking;
  const [figure, setFigure] = useState(() => firstGuess(props));
  const [metric, setMetric] = useState(() => metrics.findIndex(({ block }) => block === place.row.block));
  const [typed, setTyped] = useState<string | null>(null);
  const { block, unit } = metrics[metric] ?? place.row;
  const text = typed ?? (typeof cell?.value === "number" ? unit.write(cell.value) : "");
  const value = unit.read(text);

  function save(event: SyntheticEvent): void {
    event.preventDefault();
    if (value === null) return;
    const { periodEnd, ...named } = { ...figure, segment: figure.segment.trim(), metric: block.metric ?? undefined };
    const source = cell ? { filing, span: cell.span } : undefined;
    edits.save({
      edit: { action: "set", ...named, periodEnd, months: sheet.months, value, source, revision },
      summary: `set ${named.segment} to ${unit.show(value)}`,
      onSaved: () => onEnd({ ...named, currency: block.currency, period: periodEnd }),
    });
  }

  return (
    <form className="stack" onSubmit={save}>
      <div className="row wraps">
        <input
          required
          className="grows"
          aria-label="Segment"
          placeholder="Segment"
          value={figure.segment}
          onChange={({ target }) => setFigure({ ...figure, segment: target.value })}
        />
        <Menu
          label="Kind"
          options={Object.entries(KIND_NAMES)}
          value={figure.kind}
          onChange={(kind) => setFigure({ ...figure, kind: kind as Kind })}
        />
      </div>
      <div className="row wraps">
        <Menu
          label="Metric"
          options={metrics.map((row, at) => [String(at), metricName(row.block)])}
          value={String(metric)}
          onChange={(at) => setMetric(Number(at))}
        />
        <Menu
          label="Period"
          options={sheet.periods.map((period) => [period.periodEnd, periodName(period)])}
          value={figure.periodEnd}
          onChange={(periodEnd) => setFigure({ ...figure, periodEnd })}
        />
        <label className="field">
          <input
            className="number short"
            aria-label="Value"
            placeholder="Value"
            value={text}
            onChange={({ target }) => setTyped(target.value)}
          />
          {unit.name}
        </label>
        <span className="grows" />
        <button type="submit" className="primary" disabled={value === null || edits.isSaving}>
          Save
        </button>
      </div>
      <Warnings warnings={doubtsAbout(cell, figure.periodEnd, sheet)} />
    </form>
  );
}

const focusFields = (form: HTMLElement | null): void => form?.querySelector<HTMLElement>("form input")?.focus();

export function PickForm(props: Props): ReactNode {
  const { sheet, place, picking, onEnd } = props;
  const { cell, filing, open, error } = picking;
  const section = useRef<HTMLElement>(null);
  // A click leaves the focus in the filing, where Enter and Esc would do nothing.
  useEffect(() => {
    if ((cell || error) && document.activeElement instanceof HTMLIFrameElement) focusFields(section.current);
  }, [cell, error]);
  return (
    <section
      ref={section}
      className="pick stack padded"
      aria-label="Pick from the filing"
      onKeyDown={({ key }) => key === "Escape" && onEnd()}
    >
      <div className="row">
        <h2 className="clamped grows" aria-live="polite">
          {cell ? [...cell.row, ...cell.column].join(" · ") : "Click its number in the filing"}
        </h2>
        <Menu
          label="Filing"
          options={sheet.filings.toReversed().map((one) => [one.id, filingName(one)])}
          value={filing}
          onChange={open}
        />
        <button type="button" onClick={() => onEnd()}>
          Cancel
        </button>
      </div>
      <CellFinder picking={picking} onDone={() => focusFields(section.current)} />
      <Problem error={error} />
      <Fields key={`${cell?.span} ${place.row.key} ${place.column}`} {...props} />
    </section>
  );
}
