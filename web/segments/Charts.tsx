import { barY, dot, line, type PlotOptions, ruleY } from "@observablehq/plot";
import { type ReactNode, useMemo } from "react";
import type { Block, Kind, Sheet } from "../api/types.js";
import { Chart, seriesColour } from "../ui/Chart.js";
import { compact, day, percent, wholePercent } from "../ui/format.js";
import { isSegment, metricName, periodName, type Row } from "./rows.js";

interface Point {
  segment: string;
  periodEnd: string;
  /** Null where a period has no figure, which breaks the line there. */
  value: number | null;
  share: number | null;
  colour: string;
}

const HEIGHT = 132;
const MOST_TICKS = 3;
const Y_AXIS = { grid: true, tickSize: 0, label: null };

function pointsOf({ rows }: Block, kind: Kind, segments: string[], { periods }: Sheet): Point[] {
  return rows
    .filter((row) => row.kind === kind)
    .flatMap(({ segment, cells }) =>
      periods.map(({ periodEnd }, at) => {
        const { value = null, share = null } = cells[at] ?? {};
        return { segment, periodEnd, value, share, colour: seriesColour(segments.indexOf(segment)) };
      }),
    );
}

function frameOf({ periods }: Sheet, type: "point" | "band"): PlotOptions {
  const names = new Map(periods.map((period) => [period.periodEnd, periodName(period)]));
  const domain = [...names.keys()];
  const every = Math.ceil(domain.length / MOST_TICKS);
  const ticks = domain.filter((_, at) => (domain.length - 1 - at) % every === 0);
  return {
    height: HEIGHT,
    marginTop: 8,
    marginBottom: 20,
    marginLeft: 42,
    marginRight: 16,
    color: { type: "identity" },
    x: { type, domain, ticks, tickFormat: (end) => names.get(end), tickSize: 0, label: null, padding: 0.25 },
  };
}

function trendOf(points: Point[], sheet: Sheet, { segment: selected, unit }: Row): PlotOptions {
  const along = { x: "periodEnd", y: "value" };
  const title = ({ segment, periodEnd, value }: Point): string =>
    `${segment}, ${day(periodEnd)}: ${unit.show(value ?? 0)}`;
  const strokeWidth = ({ segment }: Point): number => (segment === selected ? 2.5 : 1.25);
  return {
    ...frameOf(sheet, "point"),
    y: { ...Y_AXIS, ticks: 4, tickFormat: compact, nice: true },
    marks: [
      ruleY([0], { strokeOpacity: 0.5 }),
      line(points, { ...along, z: "segment", stroke: "colour", strokeWidth }),
      dot(points, { ...along, fill: "colour", r: 2.5, title }),
    ],
  };
}

function mixOf(points: Point[], sheet: Sheet): PlotOptions {
  const title = ({ segment, periodEnd, share }: Point): string => `${segment}, ${day(periodEnd)}: ${percent(share)}`;
  const shares = points.filter(({ share }) => share !== null);
  return {
    ...frameOf(sheet, "band"),
    y: { ...Y_AXIS, ticks: [0, 0.5, 1], tickFormat: wholePercent },
    marks: [barY(shares, { x: "periodEnd", y: "share", fill: "colour", stroke: "var(--surface)", title })],
  };
}

/** The selected metric over time, and the mix of revenue, for the selected kind of segment. */
export function Charts({ sheet, row }: { sheet: Sheet; row: Row }): ReactNode {
  const { block } = row;
  const kind = isSegment(row) ? row.kind : (block.rows.find(isSegment)?.kind ?? row.kind);
  const revenue = [block, ...sheet.blocks].find(
    ({ measure, rows }) => measure === "revenue" && rows.some((own) => own.kind === kind),
  );
  const segments = useMemo(() => {
    const drawn = [...(revenue?.rows ?? []), ...block.rows].filter((own) => own.kind === kind);
    return [...new Set(drawn.map(({ segment }) => segment))];
  }, [revenue, block, kind]);
  const trend = useMemo(
    () => trendOf(pointsOf(row.block, kind, segments, sheet), sheet, row),
    [kind, segments, sheet, row],
  );
  const mix = useMemo(
    () => revenue && mixOf(pointsOf(revenue, kind, segments, sheet), sheet),
    [revenue, kind, segments, sheet],
  );
  return (
    <div className="charts">
      <figure>
        <figcaption className="clipped">{metricName(block)}</figcaption>
        <Chart label={`Trend of ${metricName(block)}`} options={trend} />
      </figure>
      {mix && revenue && (
        <figure>
          <figcaption className="clipped">Mix of {metricName(revenue).toLowerCase()}</figcaption>
          <Chart label={`Mix of ${metricName(revenue)}`} options={mix} />
        </figure>
      )}
      <ul className="legend">
        {segments.map((segment, at) => (
          <li key={segment} className="clipped">
            <span className="swatch" style={{ background: seriesColour(at) }} />
            {segment}
          </li>
        ))}
      </ul>
    </div>
  );
}
