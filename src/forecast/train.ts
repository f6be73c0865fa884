import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { stated } from "../collections.js";
import type { EmbedOptions } from "../embed/embedder.js";
import { sha256 } from "../hash.js";
import { writeAtomically } from "../models/atomic-write.js";
import { ModelError } from "../models/errors.js";
import { chosenModel, DEFAULT_SMALL_ENCODER } from "../models/options.js";
import type { TrainOptions } from "../models/training/fine-tuning.js";
import type { LoopOptions } from "../models/training/loop.js";
import { OutputFolder } from "../models/training/output-folder.js";
import { knownUntil } from "./clock.js";
import { gatherCorpus } from "./corpus/corpus.js";
import { newNystromformer } from "./encoder/from-scratch.js";
import { planFor } from "./plan.js";
import { reportOf } from "./report/page.js";
import type { TrainedForecaster } from "./results.js";
import type { RowLayout } from "./rows/read.js";
import type { ForecastRows } from "./rows/types.js";
import { FILES, type Saved, saveForecaster } from "./saved.js";
import { type Settings, settingsOf } from "./settings.js";
import { type Experiment, Study } from "./study.js";
import { commonItem, resultFor, savedTargets, warningsOf } from "./summary.js";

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

/** Fits FETILDA and its baselines, compares them, and saves them all in `options.out` with a report. */
export async function trainForecaster(rows: ForecastRows, options: ForecastOptions): Promise<TrainedForecaster> {
  const [given, layout] = [
    settingsOf({ ...(options.nystromformer && NEW_ENCODER), ...stated(options) }),
    layoutOf(options),
  ];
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
