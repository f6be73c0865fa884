import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { EmbedOptions } from "../embed/embedder.js";
import { sha256 } from "../hash.js";
import { sampleDeviation } from "../learn/statistics.js";
import { mean } from "../learn/vectors.js";
import { writeAtomically } from "../models/atomic-write.js";
import type { Engine } from "../models/engine.js";
import { ModelError } from "../models/errors.js";
import { chosenModel, DEFAULT_SMALL_ENCODER } from "../models/options.js";
import type { TrainOptions } from "../models/training/fine-tuning.js";
import type { LoopOptions } from "../models/training/loop.js";
import { OutputFolder } from "../models/training/output-folder.js";
import { knownUntil } from "./clock.js";
import { compareMethods } from "./comparison.js";
import { type Corpus, gatherCorpus } from "./corpus/corpus.js";
import { newNystromformer } from "./encoder/from-scratch.js";
import { type FoldResult, type Subject, splitFor } from "./fold.js";
import { type Plan, planFor } from "./plan.js";
import { reportOf } from "./report/page.js";
import {
  describeChoices,
  hindsightWarnings,
  judge,
  periodOf,
  type TrainedForecaster,
  type TrainedTarget,
} from "./results.js";
import { ITEM_CHOICES, type ItemChoice } from "./rows/item-text.js";
import type { RowLayout } from "./rows/read.js";
import type { ForecastRows } from "./rows/types.js";
import { FILES, type Saved, type SavedTarget, saveForecaster } from "./saved.js";
import { type Settings, settingsOf } from "./settings.js";
import { type Experiment, Study } from "./study.js";

export interface ForecastOptions
  extends Omit<EmbedOptions, "pairedWith">,
    Partial<Settings>,
    RowLayout,
    LoopOptions,
    Pick<TrainOptions, "out" | "overwrite" | "passTokens"> {
  /** A sentiment list, for one more baseline. */
  words?: readonly string[];
  /** Trains a new Nyströmformer, with the width and the tokenizer of `model`. */
  nystromformer?: boolean;
}

const NEW_ENCODER: Partial<Settings> = { tune: "all", tuneRate: 2e-4 };
const MOST_COLUMNS = 200;

function layoutOf({ targets = ["target"], features = [], columns, item }: RowLayout): Saved["layout"] {
  const names = [...targets, ...features].map((name) => name.trim().toLowerCase());
  if (targets.length === 0 || names.length > MOST_COLUMNS || names.includes("") || new Set(names).size < names.length)
    throw new ModelError(
      "input",
      `give one or more targets and up to ${MOST_COLUMNS} columns in all, with none named twice`,
    );
  return { targets: [...targets], features: [...features], columns, item };
}

/** The Item that all the rows say that they hold, if a filing can be read for it. */
function commonItem({ entries }: Corpus): ItemChoice | undefined {
  const [item = "", ...others] = new Set(entries.map(({ item }) => item?.toUpperCase()));
  return others.length === 0 && Object.hasOwn(ITEM_CHOICES, item) ? (item as ItemChoice) : undefined;
}

function resultFor(index: number, plan: Plan, main: Experiment, years: Map<string, Experiment>): TrainedTarget {
  const [subject, fold] = [plan.subjects[index] as Subject, main.results[index] as FoldResult];
  const { training, validation, known, test } = splitFor(subject, plan.split);
  const tests = [...years].map(([year, { results }]) => [year, results[index]?.test ?? []] as const);
  const average =
    tests.length > 1
      ? [
          compareMethods(
            "average",
            tests.map(([, rows]) => rows),
          ),
        ]
      : [];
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

function savedTargets({ subjects, split }: Plan, { results }: Experiment): SavedTarget[] {
  return subjects.map((subject, index) => {
    const { fitted, calibration } = results[index] as FoldResult;
    const outcomes = splitFor(subject, split).known.map(({ targets }) => targets[subject.target] as number);
    const spread = { mean: mean(outcomes), deviation: sampleDeviation(outcomes) };
    return { name: subject.target, fitted, calibration, outcomes: spread, history: [...subject.history] };
  });
}

function warningsOf(
  corpus: Corpus,
  plan: Plan,
  main: Experiment,
  years: Map<string, Experiment>,
  base: Engine,
  keepOverlap: boolean,
): string[] {
  const { test, validation } = plan.split;
  const hindsight = [
    ...(test.length > 0 ? hindsightWarnings(main.engine, test[0]?.date) : hindsightWarnings(base, validation[0]?.date)),
    ...[...years]
      .flatMap(([year, { engine }]) => hindsightWarnings(engine, plan.years.get(year)?.test[0]?.date))
      .slice(0, 1),
  ];
  const leak =
    "rows whose targets were not yet known are kept, so the errors may be lower than they could have been at the time";
  return [...new Set([...corpus.warnings, ...hindsight.slice(-1), ...(keepOverlap ? [leak] : [])])];
}

/** Fits FETILDA and its baselines, compares them, and saves them all in `options.out` with a report. */
export async function trainForecaster(rows: ForecastRows, options: ForecastOptions): Promise<TrainedForecaster> {
  const stated = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  const [given, layout] = [settingsOf({ ...(options.nystromformer && NEW_ENCODER), ...stated }), layoutOf(options)];
  const base = await chosenModel(options, DEFAULT_SMALL_ENCODER);
  const output = new OutputFolder(options.out, options.overwrite, Object.values(FILES));
  try {
    await output.claim();
    const corpus = await gatherCorpus(rows, output.scratch, given.horizon);
    const plan = planFor(corpus, layout, given);
    const { pooling, chunkTokens, nystromformer } = options;
    const identity = [corpus.hash, given, layout, base.provenance.fingerprint, pooling, chunkTokens, nystromformer];
    const store = await output.storeFor(sha256(JSON.stringify(identity)));

    const model = nystromformer ? await newNystromformer(join(output.scratch, "new"), base, given.seed) : base;
    const { vocabulary } = corpus;
    const shape = {
      width: model.architecture.width,
      numbers: 1 + layout.features.length,
      dividesByChunks: given.divideByChunks,
    };
    const listed = options.words && new Set(vocabulary.count(options.words.join(" ")).indexes);
    const settings = { ...given, ...shape, listed, vocabularySize: vocabulary.words.length };
    const study = await Study.start(model, settings, output.scratch, {
      ...options,
      cache: !nystromformer && options.cache,
    });
    try {
      const main = await study.run(plan.subjects, plan.split, store);
      const years = new Map<string, Experiment>();
      for (const [year, split] of plan.years)
        years.set(year, isDeepStrictEqual(split, plan.split) ? main : await study.run(plan.subjects, split, null));

      const { embedder } = study.frozen;
      const result = {
        engine: main.engine,
        targets: plan.subjects.map((_, index) => resultFor(index, plan, main, years)),
        tuning: main.tuning,
        warnings: warningsOf(corpus, plan, main, years, embedder.engine, given.keepOverlap),
      };
      const saved: Saved = {
        encoder: { model: main.engine.model, pooling: embedder.pooling, precision: main.engine.precision, chunkTokens },
        shape,
        layout: { ...layout, item: layout.item ?? commonItem(corpus) },
        knownUntil: knownUntil(plan.split.known),
        dataHash: corpus.hash,
        words: vocabulary.words,
        targets: savedTargets(plan, main),
      };
      await output.publish(async (folder) => {
        await saveForecaster(folder, saved, main.encoder);
        await writeAtomically(join(folder, FILES.report), reportOf(result));
      });
      return result;
    } finally {
      await study.release();
    }
  } finally {
    await output.release();
  }
}
