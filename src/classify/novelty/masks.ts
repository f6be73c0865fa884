import { nearestAmong } from "../../learn/neighbours.js";
import { mean } from "../../learn/vectors.js";
import type { Progress } from "../../models/options.js";
import { Random } from "../../tensor/random.js";
import { NEIGHBOURS } from "./distances.js";

// Algorithm 1 of Constantinou et al., "Out-of-Distribution Detection with Attention Head Masking" (2024).

/** For each layer, the attention heads that are silenced. */
export type HeadMask = number[][];

export interface MaskOptions {
  /** How many masks are tried. Default: 25. */
  maskTrials?: number;
  /** The shares of each layer's heads that are silenced, taken in turn. Default: 0.1 and 0.2. */
  maskShares?: readonly number[];
  /** How many of the best masks are averaged. Default: 5. */
  masksKept?: number;
  /** The most familiar inputs that the search reads. Default: 240. */
  maskPages?: number;
  seed?: number;
  onProgress?: (progress: Progress) => void;
}

export interface RankedMask {
  mask: HeadMask;
  /** The mean cosine of a validation input to its ten nearest training inputs. */
  similarity: number;
}

/** The familiar inputs' vectors under a mask. The search is given nothing else. */
export type MaskedVectors = (mask: HeadMask) => Promise<Record<"train" | "validation", Float32Array[]>>;

export function randomMasks(
  { layers, heads }: Record<"layers" | "heads", number>,
  { maskTrials = 25, maskShares = [0.1, 0.2], seed = 0 }: MaskOptions,
): HeadMask[] {
  const all = Array.from({ length: heads }, (_, head) => head);
  return Array.from({ length: maskTrials }, (_, trial) => {
    const random = new Random(seed, "mask", trial);
    const share = maskShares[trial % maskShares.length] as number;
    const silenced = Math.min(Math.max(Math.round(share * heads), 1), heads - 1);
    return Array.from({ length: layers }, () =>
      random
        .shuffled(all)
        .slice(0, silenced)
        .sort((a, b) => a - b),
    );
  });
}

/** The masks under which validation inputs are most like their nearest training inputs, the best first. */
export async function bestMasks(
  masks: readonly HeadMask[],
  vectorsUnder: MaskedVectors,
  { masksKept = 5, onProgress }: MaskOptions,
): Promise<RankedMask[]> {
  const tried = [];
  for (const mask of masks) {
    const { train, validation } = await vectorsUnder(mask);
    const nearest = nearestAmong(train, NEIGHBOURS);
    tried.push({ mask, similarity: mean(validation.flatMap(nearest).map(({ similarity }) => similarity)) });
    onProgress?.({ activity: "searching head masks", done: tried.length, total: masks.length });
  }
  return tried.sort((a, b) => b.similarity - a.similarity).slice(0, masksKept);
}
