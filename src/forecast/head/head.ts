import { Scope } from "../../models/layers/scope.js";
import { rowsOf } from "../../models/passes.js";
import { Weights } from "../../models/weights.js";
import { differentiate } from "../../tensor/backward.js";
import { compileGradients, type GradientProgram, type GradientSums } from "../../tensor/gradient-sums.js";
import { Inputs } from "../../tensor/inputs.js";
import { type Parameter, parameter } from "../../tensor/parameter.js";
import { compile, type Program } from "../../tensor/program.js";
import type { RuntimeOptions } from "../../tensor/runtime.js";
import { scalar } from "../../tensor/tensor.js";
import type { Encoded } from "../corpus/encoded.js";
import { attentionHead, type HeadInput, type HeadShape, type Network } from "./network.js";

/** By name. `centre`, `factor` and `focus` are not trained. */
export type HeadWeights = Record<string, Float32Array>;

export interface HeadReading {
  attention: Float32Array;
  features: Float32Array;
  output: number;
}

export interface HeadOptions extends RuntimeOptions {
  /** Of new weights. */
  seed?: number;
  /** Keeps the names of several heads' weights apart. */
  name?: string;
  /** Whether `learn` gives the gradient of the vectors too. */
  passesBack?: boolean;
}

type Batch = readonly HeadInput[];

const TEXTS_PER_READ = 64;
/** With its padding. It bounds the memory of a pass, unless one text alone is longer. */
const MOST_CHUNKS = 4096;

/** Texts of like length together, since the shorter ones are padded. */
export function inBatches<Text extends Pick<Encoded, "chunks">>(texts: readonly Text[], size: number): Text[][] {
  const batches: Text[][] = [];
  for (const text of texts.toSorted((a, b) => a.chunks - b.chunks)) {
    const last = batches.at(-1);
    if (last && last.length < size && (last.length + 1) * text.chunks <= MOST_CHUNKS) last.push(text);
    else batches.push([text]);
  }
  return batches;
}

/** The attention head, compiled once for any number of sets of weights. */
export class Head {
  /** Those that are trained. */
  readonly parameters: Parameter[];
  private readonly named: Map<string, Parameter>;
  private readonly networks: Record<"reading" | "training", Network>;
  private reader?: Program<Batch>;
  private learner?: GradientProgram<Batch>;

  constructor(
    readonly shape: HeadShape,
    private readonly options: HeadOptions = {},
  ) {
    const { name = "head", seed = 0 } = options;
    const weights = new Weights(name);
    const fixed = (role: string, value: number): Parameter =>
      parameter(`${name}.${role}`, [shape.width], new Float32Array(shape.width).fill(value));
    const [centre, factor, focus] = [fixed("centre", 0), fixed("factor", 1), fixed("focus", 0)];
    const build = (isTraining: boolean): Network => {
      const scope = new Scope(weights, { trains: () => true, initialises: () => seed, dropsOut: () => isTraining });
      return attentionHead(scope.at(name), new Inputs(), shape, {
        centre: centre.tensor,
        factor: factor.tensor,
        focus: focus.tensor,
      });
    };
    this.networks = { reading: build(false), training: build(true) };
    this.parameters = [...weights.held.values()];
    this.named = new Map(
      [centre, factor, focus, ...this.parameters].map((held) => [held.name.slice(name.length + 1), held]),
    );
  }

  get weights(): HeadWeights {
    return Object.fromEntries([...this.named].map(([name, { data }]) => [name, data.slice()]));
  }

  /** Those that are not given stay as they are. */
  set weights(weights: HeadWeights) {
    for (const [name, held] of this.named) held.data = weights[name]?.slice() ?? held.data;
  }

  async read(texts: Batch): Promise<HeadReading[]> {
    const { attention, features, output } = this.networks.reading;
    this.reader ??= await compile([attention, features, output], this.options);
    const readings = new Map<HeadInput, HeadReading>();
    for (const batch of inBatches(texts, TEXTS_PER_READ)) {
      const [attentions, rows, outputs] = (await this.reader.run(batch)).map((matrix) => rowsOf(matrix, batch.length));
      for (const [row, text] of batch.entries()) {
        readings.set(text, {
          attention: attentions?.[row]?.slice(0, text.chunks) as Float32Array,
          features: rows?.[row]?.slice() as Float32Array,
          output: outputs?.[row]?.[0] as number,
        });
      }
    }
    return texts.map((text) => readings.get(text) as HeadReading);
  }

  /** Adds the gradient of the batch's loss to `sums`. That of the vectors is `[chunks, texts, width]`. */
  async learn(batch: Batch, seed: number, sums: GradientSums): Promise<{ loss: number; vectors?: Float32Array }> {
    const { loss, vectors } = this.networks.training;
    this.learner ??= await compileGradients(
      {
        output: loss,
        parameters: this.parameters,
        read: [loss, ...(this.options.passesBack ? differentiate(loss, scalar(1), [vectors]) : [])],
      },
      this.options,
    );
    const [value, gradient] = await this.learner.run(batch, seed, sums);
    return { loss: value?.[0] as number, vectors: gradient };
  }

  async release(): Promise<void> {
    await Promise.all([this.reader?.release(), this.learner?.release()]);
  }
}
