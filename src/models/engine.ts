import { Inputs } from "../tensor/inputs.js";
import type { Device } from "../tensor/runtime.js";
import type { Batch, EncodeOptions } from "./architectures/types.js";
import { ModelError } from "./errors.js";
import { int8Copy } from "./int8/cache.js";
import { Scope } from "./layers/scope.js";
import type { Model } from "./model.js";
import type { ModelOptions } from "./options.js";
import type { Readout } from "./pooling.js";
import type { Provenance } from "./provenance.js";
import { compileReader, type Reader } from "./reader.js";
import { Weights } from "./weights.js";

export type Precision = "fp32" | "int8";

/** What computed a result. */
export interface Engine {
  model: Provenance;
  device: Device;
  precision: Precision;
}

export interface ReadyModel extends Reader {
  engine: Engine;
}

async function scopeFor(model: Model, { device, precision }: Engine, options: ModelOptions): Promise<Scope> {
  if (precision === "fp32") return new Scope(new Weights(model.provenance.name, model.tensors));
  if (precision === "int8" && device === "cpu") return (await int8Copy(model, options)).scope;
  throw new ModelError("input", `the device ${device} does not compute in ${precision}; use the precision fp32`);
}

/** Readies a model for inference. Its session starts at the first read, which a cache may make needless. */
export async function startModel(
  model: Model,
  readout: Readout,
  precision: Precision,
  options: ModelOptions,
  encoding: EncodeOptions = {},
): Promise<ReadyModel> {
  const { architecture, provenance } = model;
  const engine: Engine = { model: provenance, device: options.device ?? "cpu", precision };
  const scope = await scopeFor(model, engine, options);
  const output = readout(architecture.encode(scope, new Inputs<Batch>(), encoding), scope, architecture);
  const start = (): Promise<Reader> => compileReader(output, { ...options, alone: encoding.alone });
  // A device that cannot be used is an error now, and is never named in a result.
  let reader = engine.device === "cpu" ? null : Promise.resolve(await start());
  return {
    engine,
    async read(sequences, onPass) {
      if (sequences.length === 0) return [];
      reader ??= start();
      return (await reader).read(sequences, onPass);
    },
    async release() {
      const started = reader;
      reader = null;
      await (await started)?.release();
    },
  };
}
