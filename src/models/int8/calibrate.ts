import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { sum as total } from "../../learn/vectors.js";
import { Inputs } from "../../tensor/inputs.js";
import { max, sum } from "../../tensor/ops.js";
import { compile } from "../../tensor/program.js";
import type { RuntimeOptions } from "../../tensor/runtime.js";
import { widthOf } from "../../tensor/shapes.js";
import { apply, type Size, type Tensor } from "../../tensor/tensor.js";
import type { Batch } from "../architectures/types.js";
import { Scope } from "../layers/scope.js";
import type { Model } from "../model.js";
import { Weights } from "../weights.js";

/** What some linear layers that read the same tensor were given, for each of its channels. */
export interface Observed {
  layers: string[];
  mean: Float32Array;
  largest: Float32Array;
}

/** Half of a built-in text in the style of filings: its paragraphs one by one, then together. */
export async function sampleSequences(
  { tokenizer, architecture }: Model,
  half: "calibration" | "check",
): Promise<Batch> {
  const text = readFileSync(createRequire(import.meta.url).resolve("#weights/calibration.txt"), "utf8");
  const paragraphs = text
    .trim()
    .split(/\s*\n\s*/)
    .filter((_, index) => index % 2 === (half === "check" ? 1 : 0));
  const tokenized = await tokenizer.tokenize([...paragraphs, paragraphs.join(" ")]);
  const room = Math.min(architecture.maxTokens, 512) - tokenizer.sequence(new Int32Array()).ids.length;
  return tokenized.map(({ ids }) => tokenizer.sequence(ids.subarray(0, room)));
}

/** Runs the model in full precision, and notes the inputs of its layers' matrix products. */
export async function calibrate(model: Model, options: RuntimeOptions): Promise<Observed[]> {
  const layersByInput = new Map<Tensor, string[]>();
  const seen = new Set<string>();
  const product = (name: string, x: Tensor): null => {
    if (!seen.has(name)) layersByInput.set(x, [...(layersByInput.get(x) ?? []), name]);
    seen.add(name);
    return null;
  };
  model.architecture.encode(new Scope(new Weights(model.provenance.name, model.tensors), { product }), new Inputs());

  const inputs = [...layersByInput.keys()];
  const statistics = inputs.flatMap((x) => [sum(x, 0), max(apply("Abs", [x], x.shape), 0)]);
  const program = await compile<Batch>(statistics, options);
  const batch = await sampleSequences(model, "calibration");
  const runs: Float32Array[][] = [];
  for (const sequence of batch) runs.push(await program.run([sequence]));
  await program.release();

  return inputs.map((x, index) => {
    const rows = (x.shape[0] as Size).of({ batch, seed: 0 });
    const across = (statistic: number, combine: (values: number[]) => number): Float32Array =>
      new Float32Array(widthOf(x)).map((_, channel) => combine(runs.map((run) => run[statistic]?.[channel] as number)));
    return {
      layers: layersByInput.get(x) as string[],
      mean: across(2 * index, (sums) => total(sums) / rows),
      largest: across(2 * index + 1, (values) => Math.max(...values)),
    };
  });
}
