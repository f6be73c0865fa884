import type { LabelledPath } from "../bigru/vocabulary.js";
import type { Header } from "../layout/headers.js";
import type { TrainingFiling } from "./dataset.js";

export interface LabelledHeaderPath extends LabelledPath {
  /** One for each label of `path`. */
  headers: Header[];
}

export const lineageOf = (header: Header): Header[] => [...(header.parent ? lineageOf(header.parent) : []), header];

/**
 * SPot's data: every row and column header whose numbers the tags speak for, accounting's own terms included. A company
 * repeats its headers in table after table, and each counts once.
 */
export function labelledPaths(filings: readonly TrainingFiling[]): LabelledHeaderPath[] {
  const distinct = new Map<string, LabelledHeaderPath>();
  for (const { company, labels } of filings) {
    for (const [header, { basis }] of labels) {
      if (header.axis === "heading" || (basis !== "tag" && basis !== "value")) continue;
      const headers = lineageOf(header);
      const isSegment = headers.some((above) => labels.get(above)?.kind);
      if (!isSegment && !headers.every((above) => labels.has(above))) continue;
      const path = headers.map(({ label }) => label);
      const key = JSON.stringify([company, path, isSegment]);
      if (!distinct.has(key)) distinct.set(key, { company, path, isSegment, headers });
    }
  }
  return [...distinct.values()];
}
