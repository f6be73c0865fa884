import { dot, type PlotOptions, ruleX, ruleY, text } from "@observablehq/plot";
import { type ReactNode, useMemo } from "react";
import type { Comparison } from "../api/types.js";
import { Chart, seriesColour } from "../ui/Chart.js";
import { percent, signedPercent, wholePercent } from "../ui/format.js";
import { shortName } from "../ui/names.js";

type Listed = Comparison["companies"][number];
export type Compared = Listed & { snapshot: NonNullable<Listed["snapshot"]> };

export const hasSnapshot = (one: Listed): one is Compared => one.snapshot !== null;

/** More names than this would cover each other. */
const MOST_NAMED = 12;
/** A tiny segment's ratio can be enormous, and would crowd the rest into a corner. */
const [LEAST_SHARE, FARTHEST] = [0.05, 0.75];

function chartOf({ companies }: Comparison): PlotOptions | null {
  const points = companies.filter(hasSnapshot).flatMap(({ company, snapshot }, at) =>
    snapshot.segments.flatMap(({ segment, growth, margin, share }) => {
      if (growth === null || margin === null) return [];
      if ((share ?? 0) < LEAST_SHARE && Math.max(Math.abs(growth), Math.abs(margin)) > FARTHEST) return [];
      const title = `${shortName(company)}, ${segment}: growth ${signedPercent(growth)}, margin ${percent(margin)}`;
      return { segment, x: growth, y: margin, share: share ?? 0, colour: seriesColour(at), title };
    }),
  );
  if (points.length === 0) return null;
  const axis = { grid: true, nice: true, ticks: 6, tickSize: 0, tickFormat: wholePercent, inset: 16 };
  const along = { x: "x", y: "y" };
  return {
    height: 250,
    marginTop: 22,
    marginBottom: 34,
    marginRight: 28,
    color: { type: "identity" },
    r: { domain: [0, 1], range: [3, 14] },
    x: { ...axis, label: "Growth", insetRight: points.length > MOST_NAMED ? 16 : 80 },
    y: { ...axis, label: "Margin" },
    marks: [
      ruleX([0], { strokeOpacity: 0.5 }),
      ruleY([0], { strokeOpacity: 0.5 }),
      dot(points, { ...along, r: "share", fill: "colour", fillOpacity: 0.8, stroke: "var(--surface)", title: "title" }),
      text(points.length > MOST_NAMED ? [] : points, {
        ...along,
        text: "segment",
        textAnchor: "start",
        dx: 13,
        lineWidth: 12,
        textOverflow: "ellipsis",
      }),
    ],
  };
}

/** Each segment's margin against its growth. */
export function Scatter({ comparison }: { comparison: Comparison }): ReactNode {
  const chart = useMemo(() => chartOf(comparison), [comparison]);
  return (
    chart && (
      <figure className="scatter">
        <Chart label="Each segment's margin against its growth" options={chart} />
        <figcaption className="muted small">
          Size is share of revenue. Small segments with extreme ratios are only in the table.
        </figcaption>
      </figure>
    )
  );
}
