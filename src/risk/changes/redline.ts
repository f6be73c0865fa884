import { diffArrays } from "diff";
import { essenceOf } from "./matching.js";

/** The pieces that are not `removed` make the later text, and those not `added` say what the earlier one said. */
export interface Edit {
  kind: "same" | "added" | "removed";
  text: string;
}

/** Time grows with its square. Texts that differ by more words are shown as replaced whole. */
const MOST_EDITS = 3000;

/** Each with the space after it. */
const split = (text: string): string[] => text.match(/\S+\s*/g) ?? [];

export function redline(earlier: string, later: string): Edit[] {
  const [before, now] = [split(earlier), split(later)];
  const changes = diffArrays(before.map(essenceOf), now.map(essenceOf), { maxEditLength: MOST_EDITS });
  if (!changes) {
    return [
      { kind: "removed", text: earlier },
      { kind: "added", text: later },
    ];
  }
  let [read, written] = [0, 0];
  return changes.map(({ added, removed, count }) => {
    const words = removed ? before.slice(read, read + count) : now.slice(written, written + count);
    if (!added) read += count;
    if (!removed) written += count;
    return { kind: added ? "added" : removed ? "removed" : "same", text: words.join("") };
  });
}
