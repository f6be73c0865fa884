import { silhouette } from "../../learn/silhouette.js";
import { indexOfLargest, logSumExp, mean } from "../../learn/vectors.js";
import type { Batch, Encoding } from "../../models/architectures/types.js";
import type { Chunk } from "../../models/chunks.js";
import type { Scope } from "../../models/layers/scope.js";
import { joinRows, rowsOf } from "../../models/passes.js";
import type { FineTuning, TuningTask } from "../../models/training/fine-tuning.js";
import { FrozenStates } from "../../models/training/frozen-states.js";
import type { Validation } from "../../models/training/state.js";
import { compileGradients } from "../../tensor/gradient-sums.js";
import { Inputs } from "../../tensor/inputs.js";
import { crossEntropy, type Target } from "../../tensor/losses.js";
import { add, multiply } from "../../tensor/ops.js";
import { type CompileOptions, compile, type Program } from "../../tensor/program.js";
import type { Size, Tensor } from "../../tensor/tensor.js";
import type { TrainingSplits } from "../inputs/splits.js";
import { meanOfChunks } from "../logits.js";
import type { Passage } from "../novelty/reference.js";

// A long text's activations do not fit in memory together. So its chunks are first read without keeping them, and then
// each is read again with the same dropout and differentiated, with what the others add to the logits held constant.

export interface TaskOptions {
  images?: boolean;
  /** Weights whose validation silhouette is lower are kept only if no others reach it. */
  minSilhouette?: number;
}

interface Part extends Chunk, Target {
  /** What the text's other chunks add to its logits. */
  others: Float32Array;
}

interface Graph {
  logits: Tensor;
  summary: Tensor;
  sequences: Size;
  options: CompileOptions;
}

const lossOf = (logits: readonly number[], label: number): number => logSumExp(logits) - (logits[label] as number);

export async function classificationTask(
  tuning: FineTuning,
  labels: number,
  { train, validation }: TrainingSplits<Passage>,
  { images, minSilhouette = -1 }: TaskOptions = {},
): Promise<TuningTask<Passage>> {
  const { architecture } = tuning.model;
  const { frozenDepth, output, options } = tuning;
  const encode = (scope: Scope): Encoding => architecture.encode(scope, new Inputs<Batch>(), { images });
  const frozen =
    frozenDepth > 0
      ? new FrozenStates(architecture, encode(tuning.scope("validation")), frozenDepth, output.scratch, options)
      : null;

  function graphFor(use: "training" | "validation"): Graph {
    const scope = tuning.scope(use);
    const encoding = encode(scope);
    return {
      logits: architecture.classify(scope, encoding.summary, labels),
      summary: encoding.summary,
      sequences: encoding.layout.sequences,
      options: { ...options, substitutes: frozen?.substitutesIn(encoding) },
    };
  }

  const [training, validating] = [graphFor("training"), graphFor("validation")];
  const parts = new Inputs<readonly Part[]>();
  const shares = parts.floats([training.sequences, 1], (pass) => Float32Array.from(pass, ({ share }) => share));
  const others = parts.floats(training.logits.shape, (pass) => joinRows(pass.map((part) => part.others)));
  const loss = crossEntropy(add(multiply(training.logits, shares), others), parts, (pass) => pass);
  const parameters = [...tuning.weights.held.values()];
  const gradients = await compileGradients<readonly Part[]>(
    { output: loss, parameters, read: [training.logits] },
    training.options,
  );
  const readers = new Map<Graph, Program<Batch>>();
  const found = new WeakMap<Chunk, Float32Array[]>();
  const logitsOf = (chunk: Chunk): Float32Array => found.get(chunk)?.[0] as Float32Array;
  const summaryOf = (chunk: Chunk): Float32Array => found.get(chunk)?.[1] as Float32Array;
  const isFiltered = (checkpoint: Validation): number => Number((checkpoint.silhouette as number) < minSilhouette);

  function note(pass: readonly Chunk[], outputs: Float32Array[]): void {
    const rows = outputs.map((output) => rowsOf(output, pass.length));
    for (const [row, chunk] of pass.entries())
      found.set(
        chunk,
        rows.map((output) => output[row] as Float32Array),
      );
  }

  async function read(graph: Graph, pass: readonly Chunk[], seed: number): Promise<void> {
    const reader = readers.get(graph) ?? (await compile<Batch>([graph.logits, graph.summary], graph.options));
    readers.set(graph, reader);
    await frozen?.prepare(pass);
    note(pass, await reader.run(pass, seed));
  }

  return {
    examples: train,

    async learn(passages, seed, sums) {
      const weight = 1 / passages.length;
      const texts = passages.map(({ chunks, label }) =>
        chunks.map((chunk): Part => ({ ...chunk, label, weight, others: new Float32Array(labels) })),
      );
      for (const [pass, passSeed] of tuning.passes(texts.flat(), seed)) {
        if (pass.some(({ share }) => share < 1)) await read(training, pass, passSeed);
      }
      for (const text of texts.filter(({ length }) => length > 1)) {
        const whole = meanOfChunks(text, logitsOf);
        for (const part of text)
          part.others = logitsOf(part).map((own, label) => (whole[label] as number) - part.share * own);
      }
      for (const [pass, passSeed] of tuning.passes(texts.flat(), seed)) {
        await frozen?.prepare(pass);
        note(pass, await gradients.run(pass, passSeed, sums));
      }
      return mean(passages.map(({ label }, index) => lossOf(meanOfChunks(texts[index] as Part[], logitsOf), label)));
    },

    async validate() {
      for (const [pass] of tuning.passes(validation.flatMap(({ chunks }) => chunks))) await read(validating, pass, 0);
      const results = validation.map(({ chunks, label }) => ({ logits: meanOfChunks(chunks, logitsOf), label }));
      return {
        loss: mean(results.map(({ logits, label }) => lossOf(logits, label))),
        accuracy: mean(results.map(({ logits, label }) => Number(indexOfLargest(logits) === label))),
        silhouette: silhouette(
          validation.map(({ chunks }) => meanOfChunks(chunks, summaryOf)),
          validation.map(({ label }) => label),
        ),
      };
    },

    // A fine-tuned model grows overconfident, so its loss often rises while its accuracy still does.
    compare: (a, b) =>
      isFiltered(a) - isFiltered(b) || (b.accuracy as number) - (a.accuracy as number) || a.loss - b.loss,

    async release() {
      await Promise.all([gradients, frozen, ...readers.values()].map((program) => program?.release()));
    },
  };
}
