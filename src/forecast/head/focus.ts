import { correlation } from "../../learn/statistics.js";
import { dot, indexOfLargest } from "../../learn/vectors.js";
import { joinRows } from "../../models/passes.js";
import { Inputs } from "../../tensor/inputs.js";
import { linear, max, multiply, subtract } from "../../tensor/ops.js";
import { compile } from "../../tensor/program.js";
import { Random } from "../../tensor/random.js";
import type { RuntimeOptions } from "../../tensor/runtime.js";
import { constant } from "../../tensor/tensor.js";
import type { HeadWeights } from "./head.js";
import { CHUNK_LENGTH, type Example } from "./train.js";

// From a few hundred long texts, attention learns the texts by heart before it finds one telling passage. So passages
// are also tried directly, as in multiple-instance learning (Chen, Bi and Wang, 2006).

const CANDIDATES = 1024;
/** The latest. More would cost memory, and add little evidence. */
const MOST_TEXTS = 3000;
/** A t statistic that the best of so many reaches by chance less than once in a hundred. */
const LEAST_EVIDENCE = 4.5;
/** What one deviation of likeness adds to a chunk's attention score. */
const SHARPNESS = 2;

/** Unit vectors of chunks drawn from the texts, each with the text that it came from. */
function drawCandidates(
  examples: readonly Example[],
  centre: Float32Array,
  factor: Float32Array,
  seed: number,
): { owner: number; direction: Float32Array }[] {
  const random = new Random("focus", seed);
  return Array.from({ length: CANDIDATES }, () => {
    const owner = random.below(examples.length);
    const { chunks, vectors } = examples[owner] as Example;
    const start = random.below(chunks) * centre.length;
    const chunk = vectors()
      .slice(start, start + centre.length)
      .map((value, at) => (value - (centre[at] as number)) * (factor[at] as number));
    const length = Math.sqrt(dot(chunk, chunk)) || 1;
    return { owner, direction: chunk.map((value) => value / length) };
  });
}

/**
 * Finds the kind of passage whose presence says most about what the numbers miss, and gives what draws attention to
 * it. `initial` is the head's starting weights.
 */
export async function findFocus(
  all: readonly Example[],
  initial: HeadWeights,
  options: RuntimeOptions & { seed: number },
): Promise<{ focus: Float32Array; isClear: boolean }> {
  const {
    centre,
    factor,
    "output.weight": slopes,
  } = initial as Record<"centre" | "factor" | "output.weight", Float32Array>;
  const [examples, width] = [all.slice(-MOST_TEXTS), centre.length];
  const candidates = drawCandidates(examples, centre, factor, options.seed);
  const inputs = new Inputs<Example>();
  const vectors = inputs.floats([inputs.size("chunks", ({ chunks }) => chunks), width], (text) => text.vectors());
  const directions = constant(joinRows(candidates.map(({ direction }) => direction)), [CANDIDATES, width]);
  const nearest = max(linear(multiply(subtract(vectors, constant(centre)), constant(factor)), directions), 0);
  const program = await compile<Example>([nearest], options);
  const likeness: Float32Array[] = [];
  for (const example of examples) likeness.push(...(await program.run(example)));
  await program.release();

  const misses = examples.map(({ numbers, target }) => target - dot(numbers, slopes));
  const strengths = candidates.map(({ owner }, candidate) => {
    const column = likeness.map((row) => row[candidate] as number);
    return Math.abs(correlation(column.toSpliced(owner, 1), misses.toSpliced(owner, 1))) || 0;
  });
  const best = indexOfLargest(strengths);
  const strength = strengths[best] as number;
  return {
    focus: candidates[best]?.direction.map(
      (value) => (value * SHARPNESS * Math.sqrt(width)) / CHUNK_LENGTH,
    ) as Float32Array,
    isClear: strength ** 2 * (examples.length - 3) > LEAST_EVIDENCE ** 2 * (1 - strength ** 2),
  };
}
