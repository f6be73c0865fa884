import { deriveSeed } from "../../tensor/random.js";
import type { RuntimeOptions } from "../../tensor/runtime.js";
import type { StoredTensor } from "../../tensor/stored.js";
import { type ChunkOptions, roomIn } from "../chunks.js";
import { ModelError } from "../errors.js";
import { type Mode, Scope, type Stage } from "../layers/scope.js";
import type { Model } from "../model.js";
import { inPasses } from "../passes.js";
import type { Sequence } from "../tokenizer/types.js";
import { Weights } from "../weights.js";

export interface PassOptions extends RuntimeOptions, ChunkOptions {
  /** The most tokens computed at once, which sets the memory needed. Default: 1,024 on the CPU, 8,192 on a GPU. */
  passTokens?: number;
  signal?: AbortSignal;
}

export interface Stages {
  /** Those that are not trained, in order. */
  freeze: readonly Stage[];
  /** Default: all of the model's. */
  tensors?: ReadonlyMap<string, StoredTensor>;
  /** With it, weights that the head lacks are made. */
  headSeed?: number;
}

/** A checkpoint's weights, with the stages that are frozen, and how sequences are shared out among its passes. */
export class TrainableModel<Options extends PassOptions = PassOptions> {
  readonly weights: Weights;
  /** The highest stage with nothing trained at or below it, or -1. */
  readonly frozenDepth: number;

  constructor(
    readonly model: Model,
    private readonly stages: Stages,
    readonly options: Options,
  ) {
    const { architecture, provenance } = model;
    const { freeze, tensors = model.tensors } = stages;
    const unknown = freeze.find(
      (stage) => stage !== "head" && (!Number.isInteger(stage) || stage < 0 || stage > architecture.layers),
    );
    if (unknown !== undefined) {
      const known = `0 (the embeddings) to ${architecture.layers}`;
      throw new ModelError("input", `${provenance.name} has no layer ${unknown} to freeze; choose from ${known}`);
    }
    roomIn(model, options);
    this.frozenDepth = freeze.filter((stage, index) => stage === index).length - 1;
    this.weights = new Weights(provenance.name, tensors);
  }

  /** The frozen stages at the bottom never drop out, so that their results can be kept. */
  scope(use: "training" | "validation"): Scope {
    const mode: Mode = {
      trains: (stage) => !this.stages.freeze.includes(stage),
      dropsOut: (stage) => use === "training" && (stage === "head" || stage > this.frozenDepth),
      initialises: (stage) => (stage === "head" ? this.stages.headSeed : undefined),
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
}
