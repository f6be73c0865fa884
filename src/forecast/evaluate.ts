import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ModelError } from "../models/errors.js";
import type { ModelOptions } from "../models/options.js";
import { type Corpus, gatherCorpus, usableFor } from "./corpus/corpus.js";
import { Encodings } from "./corpus/encoded.js";
import { Vocabulary } from "./corpus/vocabulary.js";
import { labelled, scoreRows } from "./fold.js";
import { historyOf } from "./methods/cases.js";
import type { Predictor } from "./predictor.js";
import { type ForecastResult, hindsightWarnings, judge, type TargetResult } from "./results.js";
import type { ForecastRows } from "./rows/types.js";

type Options = Pick<ModelOptions, "onProgress">;

async function scoreTargets(
  predictor: Predictor,
  corpus: Corpus,
  folder: string,
  options: Options,
): Promise<TargetResult[]> {
  const encodings = new Encodings(predictor.embedder, folder);
  const { features } = predictor.saved.layout;
  const results: TargetResult[] = [];
  for (const { saved, head, history } of predictor.targets) {
    const { name: target, fitted, calibration } = saved;
    const { entries, leftOut } = usableFor(corpus, target, features);
    if (entries.length === 0)
      throw new ModelError("input", `no row can be scored for ${target} (${Object.keys(leftOut).join(", ")})`);
    await encodings.prepare(entries, options);
    const rows = labelled(
      { target, features, history: historyOf(corpus.entries, target, history) },
      entries,
      encodings,
    );
    const test = await scoreRows(fitted, head, entries, rows, calibration.informed.textMethod);
    results.push({ target, ...judge({ test }, calibration.informed), leftOut });
  }
  return results;
}

/** Scores every saved method on rows with known outcomes, exactly as training scores its test rows. */
export async function evaluate(predictor: Predictor, rows: ForecastRows, options: Options): Promise<ForecastResult> {
  const { engine, saved } = predictor;
  const folder = await mkdtemp(join(tmpdir(), "tenkay-rows-"));
  try {
    const corpus = await gatherCorpus(rows, folder, 0, new Vocabulary([...saved.words]));
    const early = corpus.entries.filter(({ date }) => date < saved.knownUntil).length;
    const overlap = `${early} rows are from before ${saved.knownUntil}, when the last training target became known, so their errors may be too low`;
    return {
      engine,
      targets: await scoreTargets(predictor, corpus, folder, options),
      warnings: [...(early > 0 ? [overlap] : []), ...hindsightWarnings(engine, corpus.entries[0]?.date)],
    };
  } finally {
    await rm(folder, { recursive: true });
  }
}
