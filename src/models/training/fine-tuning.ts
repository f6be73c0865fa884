import { createHash } from "node:crypto";
import type { IsoDate } from "../../document/types.js";
import { sha256 } from "../../hash.js";
import type { StoredTensor } from "../../tensor/stored.js";
import type { Engine } from "../engine.js";
import { loadModel, type Model } from "../model.js";
import type { ModelOptions } from "../options.js";
import { checkDataEnd, writeProvenance } from "../provenance.js";
import { usualPooling } from "../usual-pooling.js";
import { type LoopOptions, type Outcome, type Task, train } from "./loop.js";
import { OutputFolder } from "./output-folder.js";
import { type Head, saveModel } from "./save.js";
import type { Recipe } from "./settings.js";
import { type PassOptions, TrainableModel } from "./trainable.js";

export interface TrainOptions extends ModelOptions, PassOptions, LoopOptions, Partial<Recipe> {
  /** The folder for the model. An interrupted run resumes from it. */
  out: string;
  overwrite?: boolean;
  /** The stages that are not trained: 0 is the embeddings, and 1 the first layer. */
  freeze?: readonly number[];
  /** No text in the data was written after this day. */
  dataEnd?: IsoDate;
}

export interface Trained extends Outcome, Engine {}

export interface TuningTask<Example> extends Omit<Task<Example>, "parameters"> {
  release(): Promise<void>;
}

export interface Purpose {
  task: string;
  recipe: Recipe;
  dataHash: string;
  head: Head;
  /** The task's own. */
  settings?: Record<string, unknown>;
  /** Default: all of the base's. */
  tensors?: ReadonlyMap<string, StoredTensor>;
}

export function hashOf(parts: Iterable<string | Int32Array | Uint8Array>): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest("hex");
}

/** What every run that saves an adapted checkpoint has in common: its output folder and its record. */
export class FineTuning extends TrainableModel<TrainOptions> {
  readonly output: OutputFolder;
  private readonly settings: Record<string, unknown>;

  constructor(
    model: Model,
    private readonly purpose: Purpose,
    options: TrainOptions,
  ) {
    const freeze = [...new Set(options.freeze)].sort((a, b) => a - b);
    super(model, { freeze, tensors: purpose.tensors, headSeed: purpose.recipe.seed }, options);
    checkDataEnd(options.dataEnd);
    this.settings = { ...purpose.recipe, ...purpose.settings, freeze, chunkTokens: options.chunkTokens };
    this.output = new OutputFolder(options.out, options.overwrite);
  }

  /** `addFiles` writes what the task keeps beside the model. */
  async run<Example>(
    task: TuningTask<Example>,
    addFiles?: (folder: string, outcome: Outcome) => Promise<void>,
  ): Promise<Trained> {
    const { model, weights, settings, output, options } = this;
    const { recipe, head, dataHash } = this.purpose;
    const { device = "cpu", dataEnd = null } = options;
    try {
      await output.claim();
      const { fingerprint, tokenizer } = model.provenance;
      const store = await output.storeFor(
        sha256(JSON.stringify([this.purpose.task, head, dataHash, fingerprint, tokenizer, settings])),
      );
      const parameters = [...weights.held.values()];
      const outcome = await train({ ...task, parameters, savesLast: addFiles !== undefined }, recipe, store, options);
      await output.publish(async (folder) => {
        await saveModel(folder, model, weights, head);
        const record = {
          task: this.purpose.task,
          dataHash,
          dataEnd,
          seed: recipe.seed,
          settings,
          device,
          history: outcome.history,
        };
        await writeProvenance(folder, model.checkpoint, record, usualPooling(model.checkpoint));
        await addFiles?.(folder, outcome);
      });
      return { ...outcome, model: (await loadModel(options.out)).provenance, device, precision: "fp32" };
    } finally {
      await output.release();
      await task.release();
    }
  }
}
