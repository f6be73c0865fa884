import type { ReactNode } from "react";
import type { Forecast } from "../api/types.js";
import { Bar, extentOf } from "../ui/Bar.js";
import { capitalised, significant, wholePercent } from "../ui/format.js";
import { Stat } from "../ui/Stat.js";
import { Warnings } from "../ui/states.js";

const between = (interval: Forecast["interval"]): string => interval.map(significant).join(" to ");

/** The forecast, and what every other method says. A narrower interval is a smaller error on validation. */
export function Methods({ forecast }: { forecast: Forecast }): ReactNode {
  const { target, prediction, interval, coverage, baseline, methods, warnings } = forecast;
  const domain = extentOf(methods.flatMap((one) => one.interval));
  const level = `${wholePercent(coverage)} interval`;
  return (
    <section aria-label="Forecast">
      <div className="stack padded">
        <dl className="stats">
          <Stat name={`Forecast of ${target}`}>{significant(prediction)}</Stat>
          <Stat name={level}>{between(interval)}</Stat>
          {baseline !== null && <Stat name="With no text">{significant(baseline)}</Stat>}
        </dl>
        <Warnings warnings={warnings} />
      </div>
      <div className="entry columns">
        <span className="grows">Method</span>
        <span className="figure number">Forecast</span>
        <span className="range number">{level}</span>
      </div>
      {methods.map((one) => (
        <div key={one.method} className={`entry ${one.method === forecast.method ? "strong" : ""}`}>
          <span className="grows">
            {capitalised(one.title)} {one.method === forecast.method && <span className="badge good">chosen</span>}{" "}
            {one.isBaseline && <span className="badge">baseline</span>}
          </span>
          <Bar domain={domain} interval={one.interval} point={one.prediction} />
          <span className="figure number">{significant(one.prediction)}</span>
          <span className="range number">{between(one.interval)}</span>
        </div>
      ))}
    </section>
  );
}
