import { dot, type Markish, type PlotOptions, ruleX, ruleY, text } from "@observablehq/plot";
import { type ReactNode, useMemo } from "react";
import type { Comparison } from "../api/types.js";
import { Chart, seriesColour } from "../ui/Chart.js";
import { percent, signedPercent, wholePercent } from "../ui/format.js";
import { shortName } from "../ui/names.js";
import { LABEL_OFFSET, type Side, sidesOf } from "./labels.js";

type Listed = Comparison["companies"][number];
export type Compared = Listed & { snapshot: NonNullable<Listed["snapshot"]> };

export const hasSnapshot = (one: Listed): one is Compared => one.snapshot !== null;

/** More names than this would cover each other. */
const MOST_NAMED = 12;
/** A tiny segment's ratio can be enormous, and would crowd the rest into a corner. */
const [LEAST_SHARE, FARTHEST] = [0.05, 0.75];

/** In ems and in pixels: the longest that a name may be, and about what a letter takes. */
const [LONGEST_NAME, LETTER] = [12, 6];

/** The names that fit on one side of their dots, which is known only once the dots are placed. */
function namesOn(side: Side, points: { segment: string }[]): Markish {
  return text(points, {
    x: "x",
    y: "y",
    text: "segment",
    textAnchor: side,
    dx: side === "start" ? LABEL_OFFSET : -LABEL_OFFSET,
    lineWidth: LONGEST_NAME,
    textOverflow: "ellipsis",
    render(index, scales, values, dimensions, context, next) {
      const named = points.map(({ segment }, at) => ({
        x: values.x?.[at],
        y: values.y?.[at],
        length: LETTER * Math.min(segment.length, 2 * LONGEST_NAME),
      }));
      const sides = sidesOf(named, dimensions.marginLeft);
      const shown = index.filter((at) => sides[at] === side);
      return next?.(shown, scales, values, dimensions, context) ?? null;
    },
  });
}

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
      dot(points, {
        x: "x",
        y: "y",
        r: "share",
        fill: "colour",
        fillOpacity: 0.8,
        stroke: "var(--surface)",
        title: "title",
      }),
      ...(points.length > MOST_NAMED ? [] : [namesOn("start", points), namesOn("end", points)]),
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
