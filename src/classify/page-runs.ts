import type { Prediction } from "./prediction.js";

/** Consecutive pages of one class. */
export interface PageRun {
  /** Null for unfamiliar pages, whatever class is nearest. */
  label: string | null;
  pages: [first: number, last: number];
  /** Of its least certain page. */
  confidence: number;
}

export function pageRuns(
  pages: Iterable<Pick<Prediction, "label" | "confidence" | "unfamiliar"> & { page: number }>,
): PageRun[] {
  const runs: PageRun[] = [];
  for (const { page, confidence, unfamiliar, label: nearest } of pages) {
    const [label, last] = [unfamiliar ? null : nearest, runs.at(-1)];
    if (last?.label !== label) runs.push({ label, pages: [page, page], confidence });
    else Object.assign(last, { pages: [last.pages[0], page], confidence: Math.min(last.confidence, confidence) });
  }
  return runs;
}
