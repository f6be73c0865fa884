import { mean } from "../../learn/vectors.js";
import type { Batch } from "../../models/architectures/types.js";
import { type Chunk, chunksOf } from "../../models/chunks.js";
import { joinRows, rowsOf } from "../../models/passes.js";
import { POOLINGS, type Pooling } from "../../models/pooling.js";
import type { TuningTask } from "../../models/training/fine-tuning.js";
import type { TrainableModel } from "../../models/training/trainable.js";
import { compileGradients, type GradientSums } from "../../tensor/gradient-sums.js";
import { Inputs } from "../../tensor/inputs.js";
import { multiply, sumAll } from "../../tensor/ops.js";
import { compile, type Program } from "../../tensor/program.js";
import type { Tensor } from "../../tensor/tensor.js";
import type { Entry } from "../corpus/corpus.js";
import type { Head } from "../head/head.js";
import { type Example, lossOf } from "../head/train.js";

// A filing's activations do not fit in memory together. So its chunks are first encoded without keeping them. The heads
// then give each vector's gradient, and each chunk is encoded again, with the same dropout, to pass that down.

/** One target's head, and the rows that it can use. Their vectors are replaced by the encoder's present ones. */
export interface Guide {
  head: Head;
  examples: ReadonlyMap<Entry, Example>;
}

interface Part extends Chunk {
  vector: Float32Array;
  gradient: Float32Array;
}

export async function tuningTask(
  tuning: TrainableModel,
  pooling: Pooling,
  guides: readonly Guide[],
  { training, validation }: Record<"training" | "validation", readonly Entry[]>,
): Promise<TuningTask<Entry>> {
  const { model, options } = tuning;
  const { architecture, tokenizer } = model;
  const [learned, validated] = (["training", "validation"] as const).map((use) => {
    const scope = tuning.scope(use);
    return POOLINGS[pooling](architecture.encode(scope, new Inputs<Batch>()), scope, architecture);
  }) as [Tensor, Tensor];
  const upstream = new Inputs<readonly Part[]>().floats(learned.shape, (pass) =>
    joinRows(pass.map(({ gradient }) => gradient)),
  );
  const output = sumAll(multiply(learned, upstream));
  const parameters = [...tuning.weights.held.values()];
  const gradients = await compileGradients<readonly Part[]>({ output, parameters, read: [] }, options);
  const readers = {
    training: await compile<Batch>([learned], options),
    validation: await compile<Batch>([validated], options),
  };

  async function encode(entries: readonly Entry[], reader: Program<Batch>, seed: number): Promise<Part[][]> {
    const blank = (): Float32Array => new Float32Array(architecture.width);
    const texts = (await tokenizer.tokenize(entries.map(({ text }) => text()))).map((tokens) =>
      chunksOf(model, tokens, options).map((chunk): Part => ({ ...chunk, vector: blank(), gradient: blank() })),
    );
    for (const [pass, passSeed] of tuning.passes(texts.flat(), seed)) {
      const [vectors] = await reader.run(pass, passSeed);
      for (const [row, vector] of rowsOf(vectors as Float32Array, pass.length).entries()) pass[row]?.vector.set(vector);
    }
    return texts;
  }

  function batchFor(
    { examples }: Guide,
    entries: readonly Entry[],
    texts: readonly Part[][],
  ): (Example & { parts: Part[] })[] {
    return entries.flatMap((entry, row) => {
      const [example, parts = []] = [examples.get(entry), texts[row]];
      return example
        ? { ...example, parts, chunks: parts.length, vectors: () => joinRows(parts.map(({ vector }) => vector)) }
        : [];
    });
  }

  async function learnHead(
    head: Head,
    batch: ReturnType<typeof batchFor>,
    seed: number,
    sums: GradientSums,
  ): Promise<number> {
    const { loss, vectors = new Float32Array() } = await head.learn(batch, seed, sums);
    const rows = rowsOf(vectors, vectors.length / architecture.width);
    for (const [column, { parts }] of batch.entries()) {
      for (const [step, part] of parts.entries())
        part.gradient = part.gradient.map((soFar, at) => soFar + (rows[step * batch.length + column]?.[at] as number));
    }
    return loss;
  }

  return {
    examples: training,

    async learn(entries, seed, sums) {
      const texts = await encode(entries, readers.training, seed);
      const losses: number[] = [];
      for (const guide of guides) {
        const batch = batchFor(guide, entries, texts);
        if (batch.length > 0) losses.push(await learnHead(guide.head, batch, seed, sums));
      }
      for (const [pass, passSeed] of tuning.passes(texts.flat(), seed)) await gradients.run(pass, passSeed, sums);
      return mean(losses);
    },

    async validate() {
      const losses = guides.map((): number[] => []);
      for (const entry of validation) {
        const texts = await encode([entry], readers.validation, 0);
        for (const [index, guide] of guides.entries()) {
          const batch = batchFor(guide, [entry], texts);
          if (batch.length > 0) losses[index]?.push(await lossOf(guide.head, batch));
        }
      }
      return { loss: mean(losses.map(mean)) };
    },

    async release() {
      await Promise.all([gradients, readers.training, readers.validation].map((program) => program.release()));
    },
  };
}
