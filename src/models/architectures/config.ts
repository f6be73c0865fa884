import * as z from "zod/mini";
import { gelu, geluTanh, relu } from "../../tensor/ops.js";
import type { Tensor } from "../../tensor/tensor.js";

const ACTIVATIONS = { gelu, relu, gelu_new: geluTanh, gelu_pytorch_tanh: geluTanh };
type ActivationName = keyof typeof ACTIVATIONS;

/** The fields of `config.json`. Each default is that of transformers, which leaves defaults out when it saves. */
export const count = (fallback: number): z.ZodMiniType<number> => z._default(z.int().check(z.positive()), fallback);
export const real = (fallback: number): z.ZodMiniType<number> => z._default(z.number().check(z.minimum(0)), fallback);
export const flag = (fallback: boolean): z.ZodMiniType<boolean> => z._default(z.boolean(), fallback);

export function activation(fallback: ActivationName): z.ZodMiniType<(x: Tensor) => Tensor> {
  const name = z._default(z.enum(Object.keys(ACTIVATIONS) as ActivationName[]), fallback);
  return z.pipe(
    name,
    z.transform((chosen) => ACTIVATIONS[chosen]),
  );
}

/** A setting that changes the computation, and of which only one value is implemented. */
export const only = (value: string | boolean): z.ZodMiniType => z.nullish(z.literal(value));
