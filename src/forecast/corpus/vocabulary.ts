import type { Sparse } from "../../learn/regression/sparse.js";
import { countTerms } from "../../learn/tf-idf.js";

const WORD = /\p{L}{2,40}/gu;

/** Numbers lower-cased words of two letters or more. */
export class Vocabulary {
  private readonly ids: Map<string, number>;

  constructor(readonly words: string[] = []) {
    this.ids = new Map(words.map((word, id) => [word, id]));
  }

  /** How often each word occurs. Words that are new are added if it `grows`, and otherwise passed over. */
  count(text: string, grows = false): Sparse {
    const counts = [...countTerms(text.toLowerCase().match(WORD) ?? [])];
    for (const [word] of grows ? counts : []) {
      if (this.ids.has(word)) continue;
      // A copy, since a slice of a string keeps the whole of it in memory.
      const own = structuredClone(word);
      this.ids.set(own, this.words.push(own) - 1);
    }
    const known = counts.filter(([word]) => this.ids.has(word));
    return {
      indexes: Int32Array.from(known, ([word]) => this.ids.get(word) as number),
      values: Float32Array.from(known, ([, count]) => count),
    };
  }
}

export function addCounts(parts: readonly Sparse[]): Sparse {
  const totals = new Map<number, number>();
  for (const { indexes, values } of parts)
    indexes.forEach((id, at) => void totals.set(id, (totals.get(id) ?? 0) + (values[at] as number)));
  return { indexes: Int32Array.from(totals.keys()), values: Float32Array.from(totals.values()) };
}
