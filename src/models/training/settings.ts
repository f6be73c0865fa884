import { z } from "zod";
import { stated } from "../../collections.js";
import { ModelError } from "../errors.js";

const count = z.int().positive();

const Recipe = z.object({
  epochs: count,
  /** Examples in a step. A step too large for memory is accumulated over passes, with the same result. */
  batchSize: count,
  learningRate: z.number().positive(),
  /** The share of the steps over which the learning rate rises. */
  warmup: z.number().min(0).lt(1),
  weightDecay: z.number().nonnegative(),
  /** The largest norm of the gradient. 0 turns clipping off. */
  clip: z.number().nonnegative(),
  seed: z.int(),
  /** Training stops after this many validations in a row without a gain. */
  patience: count,
  /** In steps. There is also a validation after each epoch. */
  validateEvery: count.optional(),
  maxSteps: count.optional(),
});

/** The settings that decide what is learned. */
export type Recipe = z.infer<typeof Recipe>;

/** As Devlin et al. fine-tune BERT (2019, appendix A). */
const USUAL: Recipe = {
  epochs: 3,
  batchSize: 16,
  learningRate: 5e-5,
  warmup: 0.1,
  weightDecay: 0.01,
  clip: 1,
  seed: 0,
  patience: 3,
};

/** The settings that `schema` names, or an error about the first that it refuses. */
export function checkedSettings<Settings>(schema: z.ZodType<Settings>, given: object): Settings {
  const { data, error } = schema.safeParse(given);
  if (data) return data;
  const setting = error?.issues[0]?.path[0] as keyof typeof given;
  throw new ModelError("input", `${setting} cannot be ${given[setting]} (${error?.issues[0]?.message}); correct it`);
}

export function recipeOf(given: Partial<Recipe>, defaults: Partial<Recipe> = {}): Recipe {
  return checkedSettings(Recipe, { ...USUAL, ...defaults, ...stated(given) });
}
