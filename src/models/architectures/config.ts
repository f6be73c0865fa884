import { z } from "zod";
import { gelu, geluTanh, relu } from "../../tensor/ops.js";
import type { Tensor } from "../../tensor/tensor.js";

// Kinds of field in `config.json`. Each architecture gives the defaults that transformers has.

const ACTIVATIONS = { gelu, relu, gelu_new: geluTanh, gelu_pytorch_tanh: geluTanh };
type ActivationName = keyof typeof ACTIVATIONS;

export const count = (fallback: number): z.ZodType<number> => z.int().positive().default(fallback);
export const real = (fallback: number): z.ZodType<number> => z.number().nonnegative().default(fallback);
export const flag = (fallback: boolean): z.ZodType<boolean> => z.boolean().default(fallback);

export function activation(fallback: ActivationName): z.ZodType<(x: Tensor) => Tensor> {
  const names = Object.keys(ACTIVATIONS) as ActivationName[];
  return z
    .enum(names)
    .default(fallback)
    .transform((name) => ACTIVATIONS[name]);
}

/** A setting that changes the computation, and of which only one value is implemented. */
export const only = (value: string | boolean): z.ZodType => z.literal(value).nullish();
