import type { Batch, EncoderInput } from "../../src/models/architectures/types.js";
import { readFloats } from "../../src/models/checkpoint/floats.js";
import { readSafetensors } from "../../src/models/checkpoint/safetensors.js";
import { Scope } from "../../src/models/layers/scope.js";
import type { Model } from "../../src/models/model.js";
import { Weights } from "../../src/models/weights.js";
import { compileGradients, GradientSums } from "../../src/tensor/gradient-sums.js";
import { Inputs } from "../../src/tensor/inputs.js";
import { crossEntropy } from "../../src/tensor/losses.js";
import type { Parameter } from "../../src/tensor/parameter.js";
import { compile } from "../../src/tensor/program.js";
import type { RuntimeOptions } from "../../src/tensor/runtime.js";
import { elementCount } from "../../src/tensor/shapes.js";
import type { StoredTensor } from "../../src/tensor/stored.js";
import { constant, type Tensor } from "../../src/tensor/tensor.js";

/** The largest difference, as a share of the largest expected value where that is above 1. */
export function difference(actual: ArrayLike<number>, expected: ArrayLike<number>): number {
  if (actual.length !== expected.length) return Number.POSITIVE_INFINITY;
  let [worst, size] = [0, 1];
  for (let index = 0; index < expected.length; index++) {
    worst = Math.max(worst, Math.abs((actual[index] as number) - (expected[index] as number)));
    size = Math.max(size, Math.abs(expected[index] as number));
  }
  return worst / size;
}

export function wholeGradient(gradients: GradientSums, parameter: Parameter): Float32Array {
  const sum = gradients.sums.get(parameter);
  const whole = sum?.dense ?? new Float32Array(parameter.data.length);
  for (const [row, values] of sum?.rows ?? []) whole.set(values, row * values.length);
  return whole;
}

/** A file written by bench/reference/architectures.py. */
export class Reference {
  readonly tensors: Map<string, StoredTensor>;

  constructor(path: string) {
    this.tensors = readSafetensors(path).tensors;
  }

  floats(name: string): Float32Array {
    return readFloats(this.tensors.get(name) as StoredTensor);
  }

  under(prefix: string): [string, StoredTensor][] {
    return [...this.tensors].flatMap(([name, tensor]) =>
      name.startsWith(prefix) ? [[name.slice(prefix.length), tensor]] : [],
    );
  }

  batch(): EncoderInput[] {
    return [0, 1, 2].map((index) => {
      const fields = Object.fromEntries(
        this.under(`input.${index}.`).map(([name, tensor]) => [name, readFloats(tensor)]),
      );
      const ids = Int32Array.from(fields.input_ids ?? []);
      const types = Int32Array.from(fields.token_type_ids ?? ids.map(() => 0));
      return { ids, types, boxes: fields.bbox && Int32Array.from(fields.bbox), image: fields.pixel_values };
    });
  }
}

/** How far the engine is from transformers, for each output and for each weight's gradient. */
export async function parity(
  model: Model,
  reference: Reference,
  options: RuntimeOptions = {},
): Promise<Record<string, number>> {
  const { architecture } = model;
  const batch = reference.batch();
  const inputs = new Inputs<Batch>();
  const images = batch.some(({ image }) => image);
  const labels = reference.floats("logits").length / batch.length;
  // The runtime maps files from one folder only. A tensor with strides is copied instead.
  const added = reference.under("new.").map(([name, tensor]): [string, StoredTensor] => {
    const strides = tensor.shape.map((_, axis) => elementCount(tensor.shape.slice(axis + 1)));
    return [name, { ...tensor, strides }];
  });
  const stored = new Map([...model.tensors, ...added]);
  const differences: Record<string, number> = {};

  async function compare(outputs: Record<string, Tensor>, items: Batch): Promise<void> {
    const program = await compile<Batch>(Object.values(outputs), options);
    const results = await program.run(items);
    await program.release();
    Object.keys(outputs).forEach((name, index) => {
      differences[name] = difference(results[index] ?? [], reference.floats(name));
    });
  }

  const frozen = new Scope(new Weights(model.provenance.name, stored));
  const { states, summary } = architecture.encode(frozen, inputs, { images });
  const headMask = constant(reference.floats("mask"), [architecture.layers, architecture.heads]);
  await compare(
    {
      ...Object.fromEntries(states.map((state, stage) => [`state.${stage}`, state])),
      logits: architecture.classify(frozen, summary, labels),
      masked: architecture.classify(frozen, architecture.encode(frozen, inputs, { images, headMask }).summary, labels),
    },
    batch,
  );
  const words = reference.tensors.has("words") && architecture.predictWords?.(frozen, states.at(-1) as Tensor);
  const next = reference.tensors.has("next") && architecture.predictNext?.(frozen, summary);
  if (words) await compare({ words, ...(next && { next }) }, batch.slice(1, 2));

  const weights = new Weights(model.provenance.name, stored);
  const trained = new Scope(weights, { trains: () => true });
  const logits = architecture.classify(trained, architecture.encode(trained, inputs, { images }).summary, labels);
  const output = crossEntropy(logits, inputs, (items) =>
    items.map((_, index) => ({ label: index % labels, weight: 1 })),
  );
  const program = await compileGradients<Batch>({ output, parameters: [...weights.held.values()], read: [] }, options);
  const gradients = new GradientSums();
  await program.run(batch, 0, gradients);
  await program.release();
  for (const [name, expected] of reference.under("gradient.")) {
    const parameter = weights.held.get(name);
    differences[`gradient.${name}`] = difference(
      parameter ? wholeGradient(gradients, parameter) : [],
      readFloats(expected),
    );
  }
  return differences;
}
