import type { Sequence, Tokenizer } from "../models/tokenizer/types.js";
import type { Random } from "../tensor/random.js";
import type { Passage } from "./passages.js";

// Devlin et al., "BERT" (2019), §3.1.

const SELECTED = 0.15;
const MASKED = 0.8;
const REPLACED = 0.1;
/** How many draws may be spent looking for a passage of another text. */
const DRAWS = 10;

export interface Masked extends Sequence {
  /** The selected positions, with the tokens that stood there. */
  targets: { position: number; label: number }[];
}

function ordinaryToken({ vocabularySize, specialIds }: Tokenizer, random: Random): number {
  for (;;) {
    const id = random.below(vocabularySize);
    if (!specialIds.has(id)) return id;
  }
}

/** Selects 15% of the text's tokens. Of those it masks 80%, replaces 10% at random, and leaves 10%. */
export function maskWords({ ids, types }: Sequence, tokenizer: Tokenizer, random: Random): Masked {
  const ordinary = [...ids.keys()].filter((position) => !tokenizer.specialIds.has(ids[position] as number));
  // Rounded at random, so that short passages too have 15% on average.
  const count = Math.max(1, Math.floor(ordinary.length * SELECTED + random.uniform()));
  const targets = random
    .shuffled(ordinary)
    .slice(0, count)
    .map((position) => ({ position, label: ids[position] as number }));
  const shown = ids.slice();
  for (const { position } of targets) {
    const draw = random.uniform();
    if (draw < MASKED) shown[position] = tokenizer.maskId as number;
    else if (draw < MASKED + REPLACED) shown[position] = ordinaryToken(tokenizer, random);
  }
  return { ids: shown, types, targets };
}

function strangerTo(passage: Passage, corpus: readonly Passage[], random: Random): Passage | undefined {
  const drawn = Array.from({ length: DRAWS }, () => corpus[random.below(corpus.length)] as Passage);
  return drawn.find(({ source }) => source !== passage.source) ?? drawn.find((other) => other !== passage);
}

/** Cuts a passage between sentences. Half the time, what follows the cut is replaced with the end of another. */
export function pairOf(
  passage: Passage,
  corpus: readonly Passage[],
  random: Random,
): { first: Int32Array; second: Int32Array; follows: boolean } {
  const { ids, breaks } = passage;
  const cut = breaks[random.below(breaks.length)] ?? ids.length >> 1;
  const first = ids.subarray(0, cut);
  const other = random.uniform() < 0.5 ? strangerTo(passage, corpus, random) : undefined;
  if (!other) return { first, second: ids.subarray(cut), follows: true };
  // Whole sentences where they fit, so that its edges do not give a false pair away.
  const earliest = Math.max(0, other.ids.length - (ids.length - cut));
  const start = [0, ...other.breaks].find((position) => position >= earliest) ?? earliest;
  return { first, second: other.ids.subarray(start), follows: false };
}
