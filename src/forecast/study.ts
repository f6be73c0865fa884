import { join } from "node:path";
import { createEmbedder, type EmbedOptions } from "../embed/embedder.js";
import type { Engine } from "../models/engine.js";
import type { Model } from "../models/model.js";
import type { LoopOptions } from "../models/training/loop.js";
import type { Validation } from "../models/training/state.js";
import type { PassOptions } from "../models/training/trainable.js";
import { knownUntil, type Split } from "./clock.js";
import type { Entry } from "./corpus/corpus.js";
import { Encodings } from "./corpus/encoded.js";
import { type Adaptation, adaptEncoder } from "./encoder/adapt.js";
import { type FoldResult, type FoldSettings, runFold, type Subject } from "./fold.js";
import type { Settings } from "./settings.js";

export interface Experiment {
  /** For each subject. */
  results: FoldResult[];
  encoder: Model;
  engine: Engine;
  tuning: Validation[];
}

type Options = Omit<EmbedOptions, "pairedWith"> & PassOptions & LoopOptions;

/** Runs every target on splits of one corpus. With a frozen encoder, they all share one encoding of each text. */
export class Study {
  private runs = 0;

  private constructor(
    readonly frozen: Encodings,
    private readonly model: Model,
    private readonly settings: Settings & FoldSettings,
    private readonly scratch: string,
    private readonly options: Options,
  ) {}

  static async start(
    model: Model,
    settings: Settings & FoldSettings,
    scratch: string,
    options: Options,
  ): Promise<Study> {
    // Training computes in fp32, and the heads must meet the vectors that they have learned on.
    const precision = settings.tune === "none" ? options.precision : "fp32";
    const embedder = await createEmbedder({ ...options, model, precision, onProgress: undefined });
    return new Study(new Encodings(embedder, scratch), model, settings, scratch, options);
  }

  /** Training of the encoder is resumed from `store`. */
  async run(subjects: readonly Subject[], split: Split<Entry>, store: Adaptation["store"]): Promise<Experiment> {
    const { frozen, model, settings, options, scratch } = this;
    if (settings.tune === "none")
      return {
        results: await this.fit(subjects, split, frozen),
        encoder: model,
        engine: frozen.embedder.engine,
        tuning: [],
      };

    await frozen.prepare([...split.training, ...split.validation], options);
    const folder = join(scratch, `encoder-${this.runs++}`);
    const tuned = await adaptEncoder({ model, subjects, split, encodings: frozen, folder, store }, settings, options);
    const { pooling } = frozen.embedder;
    // Nothing else will use this encoder's vectors, so they are not cached.
    const embedder = await createEmbedder({
      ...{ ...options, onProgress: undefined, cache: false },
      ...{ model: tuned.model, pooling, precision: options.precision ?? "fp32" },
    });
    const results = await this.fit(subjects, split, new Encodings(embedder, scratch)).finally(embedder.release);
    const { name, trainedUntil } = model.provenance;
    const seen = knownUntil([...split.training, ...split.validation]);
    const provenance = {
      ...tuned.model.provenance,
      name: `${name}, fine-tuned`,
      trainedUntil: trainedUntil && ([seen, trainedUntil].sort()[1] as string),
      seed: settings.seed,
    };
    return { results, encoder: tuned.model, engine: { ...embedder.engine, model: provenance }, tuning: tuned.history };
  }

  release(): Promise<void> {
    return this.frozen.embedder.release();
  }

  private async fit(subjects: readonly Subject[], split: Split<Entry>, encodings: Encodings): Promise<FoldResult[]> {
    await encodings.prepare([...split.known, ...split.test], this.options);
    const results: FoldResult[] = [];
    for (const subject of subjects) results.push(await runFold(subject, split, encodings, this.settings, this.options));
    return results;
  }
}
