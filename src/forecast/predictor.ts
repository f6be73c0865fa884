import { join, resolve } from "node:path";
import type { Span } from "../document/types.js";
import { createEmbedder, type Embedder, type EmbedOptions } from "../embed/embedder.js";
import type { Sparse } from "../learn/regression/sparse.js";
import type { Engine } from "../models/engine.js";
import { ModelError } from "../models/errors.js";
import { joinRows } from "../models/passes.js";
import { type Prose, plainProse } from "../prose/prose.js";
import { addCounts, Vocabulary } from "./corpus/vocabulary.js";
import { Head } from "./head/head.js";
import { type Case, type History, numbersIn } from "./methods/cases.js";
import { headInput, methodsOf, predictWith } from "./methods/predict.js";
import type { Method } from "./methods/table.js";
import type { ForecastInput } from "./rows/types.js";
import { FILES, readSaved, type Saved, type SavedTarget } from "./saved.js";

export type LoadOptions = Pick<EmbedOptions, "device" | "threads" | "cache" | "onProgress">;

/** One chunk of a text, as every method reads it. */
export interface Passage {
  span: Span;
  /** How it begins. */
  opening: string;
  vector: Float32Array;
  terms: Sparse;
}

const OPENING_LENGTH = 200;

/** One target's fitted methods, ready to forecast from any selection of passages. */
export class TargetPredictor {
  readonly methods: Method[];
  readonly head: Head;
  readonly history: History;

  constructor(
    readonly saved: SavedTarget,
    private readonly whole: Saved,
    options: LoadOptions,
  ) {
    this.methods = methodsOf(saved.fitted);
    this.history = new Map(saved.history);
    this.head = new Head(whole.shape, options);
    this.head.weights = saved.fitted.head;
  }

  numbersOf(input: Omit<ForecastInput, "text">): Pick<Case, "given" | "companyMean"> {
    return numbersIn(input, { target: this.saved.name, features: this.whole.layout.features, history: this.history });
  }

  async forecast(cases: readonly Case[], method: Method): Promise<number[]> {
    return (await predictWith(this.saved.fitted, this.head, cases, [method]))[method] as number[];
  }

  async attentionTo(row: Case): Promise<Float32Array> {
    return (await this.head.read([headInput(this.saved.fitted.scaling, row)]))[0]?.attention as Float32Array;
  }

  release(): Promise<void> {
    return this.head.release();
  }
}

export function caseOf(passages: readonly Passage[], numbers: Pick<Case, "given" | "companyMean">): Case {
  return {
    ...numbers,
    chunks: passages.length,
    vectors: () => joinRows(passages.map(({ vector }) => vector)),
    terms: () => addCounts(passages.map(({ terms }) => terms)),
  };
}

/** A saved forecaster, with its encoder. */
export class Predictor {
  readonly engine: Engine;
  readonly targets: TargetPredictor[];
  private readonly vocabulary: Vocabulary;

  private constructor(
    readonly saved: Saved,
    readonly embedder: Embedder,
    options: LoadOptions,
  ) {
    this.engine = { ...embedder.engine, model: saved.encoder.model };
    this.vocabulary = new Vocabulary(saved.words);
    this.targets = saved.targets.map((target) => new TargetPredictor(target, saved, options));
  }

  static async open(folder: string, { device, threads, cache, onProgress }: LoadOptions): Promise<Predictor> {
    const saved = await readSaved(folder);
    const { model, pooling, chunkTokens } = saved.encoder;
    const precision = (device ?? "cpu") === "cpu" ? saved.encoder.precision : "fp32";
    const options = { device, threads, cache, onProgress };
    const embedder = await createEmbedder({
      ...options,
      model: join(resolve(folder), FILES.encoder),
      pooling,
      precision,
      chunkTokens,
    });
    if (embedder.engine.model.fingerprint !== model.fingerprint)
      throw new ModelError("damaged", `the encoder in ${folder} is not the one that it was trained with; restore it`);
    return new Predictor(saved, embedder, options);
  }

  /** Default: the first. */
  target(name?: string): TargetPredictor {
    const found = this.targets.find(
      ({ saved }) => name === undefined || saved.name.toLowerCase() === name.toLowerCase(),
    );
    if (found) return found;
    throw new ModelError("input", `it does not forecast ${name}; choose from ${this.saved.layout.targets.join(", ")}`);
  }

  async read(texts: readonly (string | Prose)[]): Promise<Passage[][]> {
    const proses = texts.map((text) => (typeof text === "string" ? plainProse(text) : text));
    return (await this.embedder.embed(proses.map(({ text }) => text))).map(({ chunks }, index) =>
      chunks.map(({ span: range, vector }) => {
        const prose = proses[index] as Prose;
        const text = prose.text.slice(...range);
        return {
          span: prose.spanOf(...range),
          opening: text.slice(0, OPENING_LENGTH),
          vector,
          terms: this.vocabulary.count(text),
        };
      }),
    );
  }

  async release(): Promise<void> {
    await Promise.all([this.embedder, ...this.targets].map((held) => held.release()));
  }
}
