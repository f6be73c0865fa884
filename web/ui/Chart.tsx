import { type PlotOptions, plot } from "@observablehq/plot";
import { type ReactNode, useEffect } from "react";
import { useWidth } from "./use-width.js";

const SERIES_COLOURS = 10;

/** Past the palette's end, its colours come again paler. */
export function seriesColour(index: number): string {
  const colour = `var(--series-${index % SERIES_COLOURS})`;
  return index < SERIES_COLOURS ? colour : `color-mix(in srgb, ${colour} 45%, var(--surface))`;
}

/** Fills the width. It is drawn again whenever `options` is a new object. */
export function Chart({ label, options }: { label: string; options: PlotOptions }): ReactNode {
  const [ref, width] = useWidth();
  useEffect(() => {
    if (width === 0) return;
    const chart = plot({ width, ...options });
    // layout.css styles every chart, so each need not bring a style sheet.
    chart.querySelector("style")?.remove();
    // Plot labels groups that have no role, which screen readers reject.
    for (const group of chart.querySelectorAll("g[aria-label]")) group.removeAttribute("aria-label");
    ref.current?.append(chart);
    return () => chart.remove();
  }, [ref, width, options]);
  return <div ref={ref} className="chart" role="img" aria-label={label} />;
}
