import type { Model } from "../models/model.js";
import { labelKey } from "./labels.js";

export const DEFAULT_NLI_MODEL = "cross-encoder/nli-MiniLM2-L6-H768";

/** Whether a text implies a hypothesis, leaves it open, or denies it. */
export type Verdicts = Record<"entailment" | "neutral" | "contradiction", number>;

/** Names the logits of a natural language inference model. Null for any other. */
export function verdictReader({ labels }: Model): ((logits: readonly number[]) => Verdicts) | null {
  const placeOf = (start: string, otherwise: number): number => {
    const place = labels.findIndex((label) => labelKey(label).startsWith(start));
    return place < 0 ? otherwise : place;
  };
  const entailment = placeOf("entail", -1);
  if (entailment < 0) return null;
  const contradiction = placeOf("contradict", entailment === 0 ? labels.length - 1 : 0);
  const neutral = placeOf("neutral", contradiction);
  return (logits) => ({
    entailment: logits[entailment] as number,
    neutral: logits[neutral] as number,
    contradiction: logits[contradiction] as number,
  });
}
