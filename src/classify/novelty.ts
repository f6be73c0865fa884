import { thresholdForRecall } from "../learn/metrics.js";
import { logSumExp } from "../learn/vectors.js";

const FAMILIAR_SHARE = 0.95;

/** The energy score (Liu et al., 2020). Higher is stranger. */
export const noveltyOf = (logits: readonly number[]): number => -logSumExp(logits);

/** The lowest that accepts 95% of familiar texts. */
export function noveltyThreshold(familiar: readonly number[][]): number {
  return -thresholdForRecall(familiar.map(logSumExp), FAMILIAR_SHARE);
}
