import { sampleDeviation } from "../learn/statistics.js";
import { mean } from "../learn/vectors.js";
import type { Engine } from "../models/engine.js";
import { compareMethods } from "./comparison.js";
import type { Corpus } from "./corpus/corpus.js";
import { type FoldResult, type Subject, splitFor } from "./fold.js";
import type { Plan } from "./plan.js";
import { describeChoices, hindsightWarnings, judge, periodOf, type TrainedTarget } from "./results.js";
import { ITEM_CHOICES, type ItemChoice } from "./rows/item-text.js";
import type { SavedTarget } from "./saved.js";
import type { Experiment } from "./study.js";

/** The Item that all the rows say that they hold, if a filing can be read for it. */
export function commonItem({ entries }: Corpus): ItemChoice | undefined {
  const [item = "", ...others] = new Set(entries.map(({ item }) => item?.toUpperCase()));
  return others.length === 0 && Object.hasOwn(ITEM_CHOICES, item) ? (item as ItemChoice) : undefined;
}

export function resultFor(index: number, plan: Plan, main: Experiment, years: Map<string, Experiment>): TrainedTarget {
  const [subject, fold] = [plan.subjects[index] as Subject, main.results[index] as FoldResult];
  const { training, validation, known, test } = splitFor(subject, plan.split);
  const tests = [...years].map(([year, { results }]) => [year, results[index]?.test ?? []] as const);
  const everyYear = tests.map(([, rows]) => rows);
  const average = tests.length > 1 ? [compareMethods("average", everyYear)] : [];
  return {
    target: subject.target,
    ...judge({ validation: fold.validation, test: fold.test }, fold.calibration.informed),
    periods: {
      training: periodOf(training),
      validation: periodOf(validation),
      known: periodOf(known),
      test: periodOf(test),
    },
    leftOut: plan.leftOut[index] ?? {},
    choices: describeChoices(fold.choices),
    curves: fold.curves,
    walkForward: [...tests.map(([year, rows]) => compareMethods(year, [rows])), ...average],
  };
}

export function savedTargets({ subjects, split }: Plan, { results }: Experiment): SavedTarget[] {
  return subjects.map((subject, index) => {
    const { fitted, calibration } = results[index] as FoldResult;
    const outcomes = splitFor(subject, split).known.map(({ targets }) => targets[subject.target] as number);
    const spread = { mean: mean(outcomes), deviation: sampleDeviation(outcomes) };
    return { name: subject.target, fitted, calibration, outcomes: spread, history: [...subject.history] };
  });
}

export function warningsOf(
  corpus: Corpus,
  plan: Plan,
  main: Experiment,
  years: Map<string, Experiment>,
  base: Engine,
  keepOverlap: boolean,
): string[] {
  const { test, validation } = plan.split;
  const [firstYear] = years;
  // The earliest row that is forecast decides. A tuned encoder has seen the validation rows by design.
  const hindsight = [
    firstYear ? hindsightWarnings(firstYear[1].engine, plan.years.get(firstYear[0])?.test[0]?.date) : [],
    test.length > 0 ? hindsightWarnings(main.engine, test[0]?.date) : hindsightWarnings(base, validation[0]?.date),
  ].flat();
  const leak =
    "rows whose targets were not yet known are kept, so the errors may be lower than they could have been at the time";
  return [...corpus.warnings, ...hindsight.slice(0, 1), ...(keepOverlap ? [leak] : [])];
}
