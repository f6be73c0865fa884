import { dropout, layerNorm, linear, lookup } from "../../tensor/ops.js";
import { widthOf } from "../../tensor/shapes.js";
import type { Tensor } from "../../tensor/tensor.js";
import type { Initialiser, Weights } from "../weights.js";

/** 0 is the embeddings and 1 the first layer, as hidden states are numbered. `head` is all that follows the layers. */
export type Stage = number | "head";

/** How a graph is to be built. With nothing set, it is for inference. */
export interface Mode {
  trains?(stage: Stage): boolean;
  dropsOut?(stage: Stage): boolean;
  /** The seed of the stage's weights that the checkpoint lacks. Without one, a missing weight is an error. */
  initialises?(stage: Stage): number | undefined;
  /** Of new weights. Default: 0.02. */
  deviation?: number;
  /** Stands in for a layer's matrix product, to observe or quantise it. Null leaves it as it is. */
  product?(name: string, x: Tensor, bias: Tensor): Tensor | null;
}

/** Gives an architecture its weights, under a prefix of their names in transformers. */
export class Scope {
  constructor(
    private readonly weights: Weights,
    private readonly mode: Mode = {},
    private readonly prefix = "",
    private readonly stage: Stage = "head",
  ) {}

  at(name: string, stage: Stage = this.stage): Scope {
    return new Scope(this.weights, this.mode, `${this.prefix}${name}.`, stage);
  }

  /** Whether the model has this weight, or may be given it. */
  offers(name: string): boolean {
    return this.weights.has(this.prefix + name) || this.mode.initialises?.(this.stage) !== undefined;
  }

  weight(name: string, shape: readonly number[], initialiser?: Initialiser): Tensor {
    const { trains, initialises, deviation = 0.02 } = this.mode;
    const seed = initialises?.(this.stage);
    const normal: Initialiser = (random) => random.normal() * deviation;
    const fresh = seed === undefined ? null : { seed, initialiser: initialiser ?? normal };
    return this.weights.tensor({ name: this.prefix + name, shape, trainable: trains?.(this.stage) ?? false, fresh });
  }

  linear(name: string, x: Tensor, width: number): Tensor {
    const bias = this.weight(`${name}.bias`, [width], () => 0);
    const isInLayer = this.stage !== "head" && this.stage > 0;
    const replaced = isInLayer ? this.mode.product?.(this.prefix + name, x, bias) : null;
    return replaced ?? linear(x, this.weight(`${name}.weight`, [width, widthOf(x)]), bias);
  }

  layerNorm(name: string, x: Tensor, epsilon: number): Tensor {
    const shape = [widthOf(x)];
    return layerNorm(
      x,
      this.weight(`${name}.weight`, shape, () => 1),
      this.weight(`${name}.bias`, shape, () => 0),
      epsilon,
    );
  }

  embedding(name: string, ids: Tensor, count: number, width: number): Tensor {
    return lookup(this.weight(`${name}.weight`, [count, width]), ids);
  }

  dropout(name: string, x: Tensor, rate: number): Tensor {
    return this.mode.dropsOut?.(this.stage) ? dropout(x, rate, this.prefix + name) : x;
  }
}
