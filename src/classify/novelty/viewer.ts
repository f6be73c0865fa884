import { existsSync } from "node:fs";
import { centroid } from "../../learn/vectors.js";
import type { Architecture } from "../../models/architectures/types.js";
import { type Engine, type Precision, type ReadyModel, startModel } from "../../models/engine.js";
import { ModelError } from "../../models/errors.js";
import type { Model } from "../../models/model.js";
import { chosenModel, type ModelOptions } from "../../models/options.js";
import { rowsOf } from "../../models/passes.js";
import { meanOver, POOLINGS, type Readout } from "../../models/pooling.js";
import { lastTraining } from "../../models/provenance.js";
import { Inputs } from "../../tensor/inputs.js";
import { concat } from "../../tensor/ops.js";
import type { Tensor } from "../../tensor/tensor.js";
import type { Reading, SampleChunk } from "../inputs/chunks.js";
import { meanOfChunks } from "../logits.js";
import type { Extra } from "./detectors.js";
import type { HeadMask } from "./masks.js";
import type { Views } from "./types.js";

export type Chunked = readonly (readonly SampleChunk[])[];

export interface ViewerOptions extends ModelOptions {
  signal?: AbortSignal;
}

const average: Readout = (encoding) => meanOver(encoding, encoding.states.slice(1));
const joined =
  (...parts: Readout[]): Readout =>
  (...given) =>
    concat(
      parts.map((part) => part(...given)),
      1,
    );

/** The chunks of one read share a mask, and carry it, so that reads may overlap. */
function maskOfBatch({ layers, heads }: Architecture): Tensor {
  return new Inputs<readonly { mask: HeadMask }[]>().floats([layers, heads], ([first]) =>
    new Float32Array(layers * heads).map((_, at) => Number(!first?.mask[Math.floor(at / heads)]?.includes(at % heads))),
  );
}

/** The checkpoint that a classifier was fine-tuned from. */
export async function baseOf({ checkpoint }: Model, options: ModelOptions): Promise<Model> {
  const base = lastTraining(checkpoint)?.base;
  if (!base) throw new ModelError("unsupported", `Tenkay did not train ${checkpoint.name}, so its base is not known`);
  if (base.revision === null && !existsSync(base.name))
    throw new ModelError("missing", `${checkpoint.name} was trained from ${base.name}, which is gone; restore it`);
  const model = await chosenModel(
    { ...options, model: base.revision ? `${base.name}@${base.revision}` : base.name },
    "",
  );
  if (model.provenance.fingerprint === base.fingerprint) return model;
  throw new ModelError("missing", `${base.name} has changed since ${checkpoint.name} was trained from it; restore it`);
}

/** Runs a classifier for what detectors look at. */
export class Viewer {
  private readonly started = new Map<string, Promise<ReadyModel>>();

  constructor(
    private readonly model: Model,
    private readonly settings: Reading & { precision: Precision },
    private readonly options: ViewerOptions,
  ) {}

  async engine(): Promise<Engine> {
    return (await this.plain()).engine;
  }

  async views(inputs: Chunked, extras: readonly Extra[], masks: readonly HeadMask[]): Promise<Views[]> {
    const labels = this.model.labels.length;
    const views = (await this.read(this.plain(), inputs)).map((vector) => {
      const [head, first, average] = rowsOf(vector.subarray(labels), 3);
      return { logits: vector.subarray(0, labels), head, first, average } as Views;
    });
    if (extras.includes("pretrained")) {
      const base = this.start("pretrained", POOLINGS.first, () => baseOf(this.model, this.options));
      for (const [row, pretrained] of (await this.read(base, inputs)).entries())
        Object.assign(views[row] as Views, { pretrained });
    }
    if (extras.includes("masked")) {
      const byMask: Float32Array[][] = [];
      for (const mask of masks) byMask.push(await this.under(mask, "both", inputs));
      views.forEach((one, row) => {
        const mean = new Float32Array(centroid(byMask.map((vectors) => vectors[row] as Float32Array)));
        [one.maskedFirst, one.maskedAverage] = rowsOf(mean, 2) as [Float32Array, Float32Array];
      });
    }
    return views;
  }

  /** For `first` alone, the last layer is computed for one token. `both` gives `first` and then `average`. */
  under(mask: HeadMask, wanted: "first" | "both", inputs: Chunked): Promise<Float32Array[]> {
    const readout = wanted === "first" ? POOLINGS.first : joined(POOLINGS.first, average);
    return this.read(
      this.start(`masked ${wanted}`, readout),
      inputs.map((chunks) => chunks.map((chunk) => ({ ...chunk, mask }))),
    );
  }

  async release(): Promise<void> {
    const outcomes = await Promise.allSettled(this.started.values());
    this.started.clear();
    for (const outcome of outcomes) if (outcome.status === "fulfilled") await outcome.value.release();
  }

  private plain(): Promise<ReadyModel> {
    const logits: Readout = ({ summary }, scope, head) => head.classify(scope, summary, this.model.labels.length);
    const features: Readout = ({ summary }, scope, head) => head.features(scope, summary);
    return this.start("plain", joined(logits, features, POOLINGS.first, average));
  }

  private start(name: string, readout: Readout, load = async (): Promise<Model> => this.model): Promise<ReadyModel> {
    const { reads, maxChunks, precision } = this.settings;
    // Inputs that are cut short are long enough to fill a pass each.
    const alone = maxChunks !== undefined && (this.options.device ?? "cpu") === "cpu";
    const headMask = name.startsWith("masked") ? maskOfBatch(this.model.architecture) : undefined;
    const ready =
      this.started.get(name) ??
      load().then((model) =>
        startModel(model, readout, precision, this.options, { headMask, alone, images: reads === "image" }),
      );
    this.started.set(name, ready);
    return ready;
  }

  private async read(ready: Promise<ReadyModel>, inputs: Chunked): Promise<Float32Array[]> {
    const all = inputs.flat();
    const read = await (await ready).read(all, () => this.options.signal?.throwIfAborted());
    const vectors = new Map(all.map((chunk, index) => [chunk, read[index]]));
    return inputs.map((chunks) =>
      Float32Array.from(meanOfChunks(chunks, (chunk) => vectors.get(chunk) as Float32Array)),
    );
  }
}
