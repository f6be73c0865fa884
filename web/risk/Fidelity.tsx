import { dot, line, type PlotOptions, ruleY } from "@observablehq/plot";
import { type ReactNode, useMemo } from "react";
import type { RiskExplanation } from "../api/types.js";
import { Chart, seriesColour } from "../ui/Chart.js";
import { counted, decimal } from "../ui/format.js";
import { headingName } from "./Waterfall.js";

const CURVES = [
  { name: "plus", title: "Fi+: the largest first" },
  { name: "minus", title: "Fi−: the smallest first" },
] as const;

function chartOf(fidelity: RiskExplanation["fidelity"]): PlotOptions {
  const points = CURVES.flatMap(({ name }, curve) =>
    [0, ...fidelity[name]].map((move, removed) => ({ removed, move, colour: seriesColour(curve) })),
  );
  const along = { x: "removed", y: "move" };
  return {
    height: 150,
    marginTop: 8,
    marginBottom: 34,
    color: { type: "identity" },
    x: { type: "point", padding: 0.1, tickSize: 0, label: "Headings taken out" },
    y: { grid: true, ticks: 4, tickSize: 0, label: null, nice: true },
    marks: [
      ruleY([0], { strokeOpacity: 0.5 }),
      line(points, { ...along, stroke: "colour" }),
      dot(points, { ...along, fill: "colour", r: 2.5, title: ({ move }) => decimal(move) }),
    ],
  };
}

/** How far to trust an explanation. */
export function Fidelity({ explanation }: { explanation: RiskExplanation }): ReactNode {
  const { fidelity, attributions, runs, evaluations, exact, scorer } = explanation;
  const chart = useMemo(() => chartOf(fidelity), [fidelity]);
  const inWords = CURVES.map(({ name, title }) => `${title}: ${fidelity[name].map(decimal).join(", ")}`).join(". ");
  const strays = attributions.filter(({ consistency }) => consistency > 0);
  return (
    <div className="checks">
      <section>
        <h2>Fidelity</h2>
        <p className="muted small">How far the score moves. A faithful ranking keeps Fi+ well above Fi−.</p>
        <Chart label={inWords} options={chart} />
        <ul className="legend">
          {CURVES.map(({ name, title }, curve) => (
            <li key={name}>
              <span className="swatch" style={{ background: seriesColour(curve) }} />
              {title}
            </li>
          ))}
        </ul>
      </section>
      <section>
        <h2>Consistency</h2>
        <p className="muted small">How far a heading's rank strays from run to run. Zero is steady.</p>
        {strays.length === 0 && (
          <p>
            {runs === 1 ? "Zero, since this scorer needs only one run." : `Zero for every heading, over ${runs} runs.`}
          </p>
        )}
        {strays.map(({ heading, consistency }) => (
          <p key={heading} className="row">
            <span className="clipped grows">{headingName(heading)}</span>
            <span className="number">{decimal(consistency)}</span>
          </p>
        ))}
        <h2>Method</h2>
        <p className="muted small">
          {exact.headings ? "Exact" : "Sampled"} Shapley values of the headings, from {counted(evaluations, "scoring")}{" "}
          by {scorer.engine?.model.name ?? scorer.model ?? scorer.kind}. The score measures what the filer writes, and
          is not a probability of default.
        </p>
      </section>
    </div>
  );
}
