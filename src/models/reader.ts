import { availableParallelism } from "node:os";
import { sum } from "../learn/vectors.js";
import { type CompileOptions, compile } from "../tensor/program.js";
import type { Tensor } from "../tensor/tensor.js";
import type { Batch, EncodeOptions, EncoderInput } from "./architectures/types.js";
import type { Progress } from "./options.js";
import { inPasses, rowsOf, tokensOf } from "./passes.js";

/** Gives each sequence one vector. */
export interface Reader {
  /** `onPass` is awaited after each pass, with its sequences and their vectors. */
  read(sequences: Batch, onPass?: (sequences: Batch, vectors: Float32Array[]) => unknown): Promise<Float32Array[]>;
  release(): Promise<void>;
}

/** On a processor, a pass is quickest while its activations fit in the cache. */
const TOKENS_PER_THREAD = 256;
const TOKENS_PER_GPU_PASS = 8192;

/** `output` is `[sequences, width]`. */
export async function compileReader(
  output: Tensor,
  options: CompileOptions & Pick<EncodeOptions, "alone"> & { onProgress?: (progress: Progress) => void },
): Promise<Reader> {
  const program = await compile<Batch>([output], options);
  const { device = "cpu", threads = availableParallelism(), onProgress } = options;
  const budget = device === "cpu" ? TOKENS_PER_THREAD * Math.min(Math.max(threads, 2), 8) : TOKENS_PER_GPU_PASS;
  return {
    async read(sequences, onPass) {
      const distinct = [...new Set(sequences)];
      const vectors = new Map<EncoderInput, Float32Array>();
      const progress = { activity: "reading", done: 0, total: sum(distinct.map(tokensOf)) };
      for (const pass of inPasses(distinct, options.alone ? 0 : budget)) {
        const [matrix] = await program.run(pass);
        const rows = rowsOf(matrix as Float32Array, pass.length).map((row) => row.slice());
        for (const [index, sequence] of pass.entries()) vectors.set(sequence, rows[index] as Float32Array);
        await onPass?.(pass, rows);
        progress.done += sum(pass.map(tokensOf));
        onProgress?.({ ...progress });
      }
      return sequences.map((sequence) => vectors.get(sequence) as Float32Array);
    },
    release: program.release,
  };
}
