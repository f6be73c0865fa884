import { sum } from "../learn/vectors.js";
import type { Architecture, Batch } from "../models/architectures/types.js";
import type { FineTuning, TuningTask } from "../models/training/fine-tuning.js";
import { compileGradients } from "../tensor/gradient-sums.js";
import { Inputs } from "../tensor/inputs.js";
import { crossEntropy } from "../tensor/losses.js";
import { addAll, pick } from "../tensor/ops.js";
import { compile } from "../tensor/program.js";
import { Random } from "../tensor/random.js";
import type { Tensor } from "../tensor/tensor.js";
import { type Masked, maskWords, pairOf } from "./masking.js";
import type { Passage } from "./passages.js";

interface Exercise extends Masked {
  follows: boolean;
  /** The share of the step's loss that each of its targets has, and that it has as a pair. */
  wordWeight: number;
  pairWeight: number;
}
type Pass = readonly Exercise[];

export interface Heads {
  predictWords: NonNullable<Architecture["predictWords"]>;
  /** Without it, there is no next-sentence prediction. */
  predictNext: Architecture["predictNext"];
}

function lossesOf(tuning: FineTuning, use: "training" | "validation", { predictWords, predictNext }: Heads): Tensor[] {
  const scope = tuning.scope(use);
  const { layout, states } = tuning.model.architecture.encode(scope, new Inputs<Batch>());
  const inputs = new Inputs<Pass>();
  const targets = inputs.size("targets", (pass) => sum(pass.map(({ targets }) => targets.length)));
  const selected = inputs.selection([targets], layout.rows, (pass) =>
    Int32Array.from(
      layout
        .extents(pass)
        .flatMap(({ start }, index) => pass[index]?.targets.map(({ position }) => start + position) ?? []),
    ),
  );
  const words = crossEntropy(predictWords(scope, pick(states.at(-1) as Tensor, selected)), inputs, (pass) =>
    pass.flatMap(({ targets, wordWeight }) => targets.map(({ label }) => ({ label, weight: wordWeight }))),
  );
  if (!predictNext) return [words];
  const next = crossEntropy(predictNext(scope, layout.first(states.at(-1) as Tensor)), inputs, (pass) =>
    pass.map(({ follows, pairWeight }) => ({ label: follows ? 0 : 1, weight: pairWeight })),
  );
  return [words, next];
}

export async function pretrainingTask(
  tuning: FineTuning,
  heads: Heads,
  { train, validation }: Record<"train" | "validation", Passage[]>,
): Promise<TuningTask<Passage>> {
  const { tokenizer } = tuning.model;

  function exercisesOf(passages: readonly Passage[], corpus: readonly Passage[], random: Random): Exercise[] {
    const masked = passages.map((passage) => {
      const pair = heads.predictNext && pairOf(passage, corpus, random);
      const sequence = tokenizer.sequence(pair?.first ?? passage.ids, pair?.second);
      return { ...maskWords(sequence, tokenizer, random), follows: pair?.follows ?? true };
    });
    const wordWeight = 1 / sum(masked.map(({ targets }) => targets.length));
    return masked.map((exercise) => ({ ...exercise, wordWeight, pairWeight: 1 / masked.length }));
  }

  const output = addAll(lossesOf(tuning, "training", heads));
  const parameters = [...tuning.weights.held.values()];
  const gradients = await compileGradients<Pass>({ output, parameters, read: [output] }, tuning.options);
  const validator = await compile<Pass>(lossesOf(tuning, "validation", heads), tuning.options);
  // The same masks each time, so that the losses can be compared.
  const heldOut = exercisesOf(validation, [...validation, ...train], new Random("held out"));

  return {
    examples: train,
    validatesFirst: true,

    async learn(passages, seed, sums) {
      let loss = 0;
      for (const [pass, passSeed] of tuning.passes(exercisesOf(passages, train, new Random(seed)), seed)) {
        loss += (await gradients.run(pass, passSeed, sums))[0]?.[0] as number;
      }
      return loss;
    },

    async validate() {
      const results: Float32Array[][] = [];
      for (const [pass] of tuning.passes(heldOut)) results.push(await validator.run(pass));
      const [wordLoss, nextLoss] = [0, 1].map((head) => sum(results.map((losses) => losses[head]?.[0] ?? 0))) as [
        number,
        number,
      ];
      return { loss: wordLoss + nextLoss, ...(heads.predictNext && { wordLoss, nextLoss }) };
    },

    async release() {
      await Promise.all([gradients.release(), validator.release()]);
    },
  };
}
