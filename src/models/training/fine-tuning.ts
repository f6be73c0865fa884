import { createHash } from "node:crypto";
import type { IsoDate } from "../../document/types.js";
import { sha256 } from "../../hash.js";
import { deriveSeed } from "../../tensor/random.js";
import type { StoredTensor } from "../../tensor/stored.js";
import { type ChunkOptions, roomIn } from "../chunks.js";
import type { Engine } from "../engine.js";
import { ModelError } from "../errors.js";
import { type Mode, Scope, type Stage } from "../layers/scope.js";
import { loadModel, type Model } from "../model.js";
import type { ModelOptions } from "../options.js";
import { inPasses } from "../passes.js";
import { checkDataEnd, writeProvenance } from "../provenance.js";
import type { Sequence } from "../tokenizer/types.js";
import { usualPooling } from "../usual-pooling.js";
import { Weights } from "../weights.js";
import { type LoopOptions, type Outcome, type Task, train } from "./loop.js";
import { OutputFolder } from "./output-folder.js";
import { type Head, saveModel } from "./save.js";
import type { Recipe } from "./settings.js";

export interface TrainOptions extends ModelOptions, ChunkOptions, LoopOptions, Partial<Recipe> {
  /** The folder for the model. An interrupted run resumes from it. */
  out: string;
  overwrite?: boolean;
  /** The stages that are not trained: 0 is the embeddings, and 1 the first layer. */
  freeze?: readonly number[];
  /** The most tokens computed at once, which sets the memory needed. Default: 1,024 on the CPU, 8,192 on a GPU. */
  passTokens?: number;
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
  /** Default: all of the base's. */
  tensors?: ReadonlyMap<string, StoredTensor>;
}

export function hashOf(parts: Iterable<string | Int32Array>): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest("hex");
}

/** What every run that adapts a checkpoint has in common: its weights, frozen stages, output folder and record. */
export class FineTuning {
  readonly weights: Weights;
  readonly output: OutputFolder;
  /** The highest stage with nothing trained at or below it, or -1. */
  readonly frozenDepth: number;
  private readonly frozen: Set<Stage>;
  private readonly settings: Record<string, unknown>;

  constructor(
    readonly model: Model,
    private readonly purpose: Purpose,
    readonly options: TrainOptions,
  ) {
    const { architecture, provenance } = model;
    const freeze = [...new Set(options.freeze)].sort((a, b) => a - b);
    const unknown = freeze.find((stage) => !Number.isInteger(stage) || stage < 0 || stage > architecture.layers);
    if (unknown !== undefined) {
      const known = `0 (the embeddings) to ${architecture.layers}`;
      throw new ModelError("input", `${provenance.name} has no layer ${unknown} to freeze; choose from ${known}`);
    }
    checkDataEnd(options.dataEnd);
    roomIn(model, options);
    this.frozen = new Set(freeze);
    this.frozenDepth = freeze.filter((stage, index) => stage === index).length - 1;
    this.weights = new Weights(provenance.name, purpose.tensors ?? model.tensors);
    this.settings = { ...purpose.recipe, freeze, chunkTokens: options.chunkTokens };
    const { task, head, dataHash } = purpose;
    const identity = [task, head, dataHash, provenance.fingerprint, provenance.tokenizer, this.settings];
    this.output = new OutputFolder(options.out, sha256(JSON.stringify(identity)));
  }

  /** The frozen stages at the bottom never drop out, so that their results can be kept. */
  scope(use: "training" | "validation"): Scope {
    const mode: Mode = {
      trains: (stage) => !this.frozen.has(stage),
      dropsOut: (stage) => use === "training" && (stage === "head" || stage > this.frozenDepth),
      initialises: (stage) => (stage === "head" ? this.purpose.recipe.seed : undefined),
      deviation: this.model.architecture.deviation,
    };
    return new Scope(this.weights, mode);
  }

  /** The same items and seed give the same passes, each with a seed of its own. An abort takes effect between them. */
  *passes<Item extends Sequence>(items: readonly Item[], seed = 0): Generator<[pass: Item[], seed: number]> {
    const { device = "cpu", passTokens = device === "cpu" ? 1024 : 8192, signal } = this.options;
    for (const [index, pass] of inPasses(items, passTokens).entries()) {
      signal?.throwIfAborted();
      yield [pass, deriveSeed(seed, index)];
    }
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
      await output.claim(options.overwrite === true);
      const outcome = await train({ ...task, parameters: [...weights.held.values()] }, recipe, output, options);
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
      output.release();
      await task.release();
    }
  }
}
