import type { Inputs } from "../../tensor/inputs.js";
import type { Tensor } from "../../tensor/tensor.js";
import type { Layout } from "../layers/layout.js";
import type { Scope } from "../layers/scope.js";
import type { Sequence } from "../tokenizer/types.js";

/** One sequence for an encoder. Only LayoutLMv3 reads the page's fields. */
export interface EncoderInput extends Sequence {
  /** `[tokens, 4]`: left, top, right and bottom, from 0 to 1000. */
  boxes?: Int32Array;
  /** `[channels, height, width]`, as bytes or from -1 to 1. Only a graph built with `images` reads it. */
  image?: Uint8Array | Float32Array;
}

export type Batch = readonly EncoderInput[];

export interface EncodeOptions {
  /** `[layers, heads]`: 1 keeps an attention head and 0 silences it. */
  headMask?: Tensor;
  images?: boolean;
  /** A promise that each batch is one sequence, and that nothing is trained. Attention is then quicker on a CPU. */
  alone?: boolean;
}

export interface Encoding {
  layout: Layout<EncoderInput>;
  /** After the embeddings and after each layer, each `[rows, width]`. */
  states: Tensor[];
  /** `[sequences, width]`: the last state of the token that stands for the sequence, computed for that token alone. */
  summary: Tensor;
}

/** A classifier's head: a linear layer, after whatever comes between it and the summary. */
export interface ClassifierHead {
  /** What the weights of that last layer begin with. */
  lastLayer: string;
  /** `[sequences, width]`: what that layer reads. */
  features(scope: Scope, summary: Tensor): Tensor;
  /** `[sequences, labels]` logits. */
  classify(scope: Scope, summary: Tensor, labels: number): Tensor;
}

/** An architecture at the sizes of one checkpoint. Each function takes the root scope. */
export interface Architecture extends ClassifierHead {
  /** What its classes in transformers begin with, such as `Bert`. */
  family: string;
  /** What its encoder's weights begin with. */
  prefix: string;
  width: number;
  layers: number;
  heads: number;
  /** With the special tokens. */
  maxTokens: number;
  vocabularySize: number;
  /** Of new weights. */
  deviation: number;
  /** The side of its square image, in pixels. Only an architecture that reads boxes and images has it. */
  imageSize?: number;
  encode(scope: Scope, inputs: Inputs<Batch>, options?: EncodeOptions): Encoding;
  /** The pooler's output, or the summary itself where the checkpoint has no pooler. */
  pool(scope: Scope, summary: Tensor): Tensor;
  /** `[rows, vocabulary]` logits, from some rows of the last state. */
  predictWords?(scope: Scope, rows: Tensor): Tensor;
  /** `[sequences, 2]` logits: the second text follows the first, or does not. */
  predictNext?(scope: Scope, summary: Tensor): Tensor;
}

/** It throws a `ZodError` for a configuration that it cannot follow. */
export type Define = (config: Record<string, unknown>) => Architecture;
