import type { IsoDate } from "../document/types.js";
import { ModelError } from "../models/errors.js";
import type { Scored } from "./comparison.js";
import { scoredRows } from "./fold.js";
import { caseOf, type Passage, type Predictor } from "./predictor.js";
import { type ForecastResult, hindsightWarnings, judge } from "./results.js";
import { countIn, type ForecastRows, type LeftOut, textOf, whyUnusable } from "./rows/types.js";

/** Scores every saved method on rows with known outcomes, one row at a time. */
export async function evaluate(predictor: Predictor, rows: ForecastRows): Promise<ForecastResult> {
  const { engine, saved } = predictor;
  const tallies = predictor.targets.map((target) => ({ target, scored: [] as Scored[], leftOut: {} as LeftOut }));
  const dates: IsoDate[] = [];
  for await (const row of rows) {
    let passages: Passage[] | undefined;
    for (const { target, scored, leftOut } of tallies) {
      const { name, calibration } = target.saved;
      const reason = whyUnusable(row, name, saved.layout.features) ?? (textOf(row).trim() ? null : "no text");
      if (reason) {
        countIn(leftOut, reason);
        continue;
      }
      passages ??= (await predictor.read([row.text])).flat();
      const forecasts = await target.forecast([caseOf(passages, target.numbersOf(row))]);
      scored.push(...scoredRows([row], [row.targets[name] as number], forecasts, calibration.informed.textMethod));
    }
    if (passages && row.date) dates.push(row.date);
  }

  const targets = tallies.map(
    ({
      target: {
        saved: { name, calibration },
      },
      scored,
      leftOut,
    }) => {
      if (scored.length === 0)
        throw new ModelError("input", `no row can be scored for ${name} (${Object.keys(leftOut).join(", ")})`);
      return { target: name, ...judge({ test: scored }, calibration.informed), leftOut };
    },
  );
  const early = dates.filter((date) => date < saved.knownUntil).length;
  const overlap = `${early} rows are from before ${saved.knownUntil}, when the last training target became known, so their errors may be too low`;
  return {
    engine,
    targets,
    warnings: [...(early > 0 ? [overlap] : []), ...hindsightWarnings(engine, dates.sort()[0])],
  };
}
