// Scores a segment model on companies that it was not fitted on.

import { groupBy } from "../src/collections.js";
import { readDocument } from "../src/document/read.js";
import type { SegmentModel } from "../src/segments/classifier/model.js";
import { readSegments } from "../src/segments/read.js";
import { PATH_ARROW } from "../src/tables/labels.js";
import { readTables } from "../src/tables/read.js";
import { type CorpusFile, companyOf } from "./corpus.js";
import { isOfSegment, type Mark, markFigures } from "./figure-marks.js";

/** The marks of one periodic report, read without its tags. */
export interface Marked {
  alone: Mark[];
  /** With the names that the company tagged in its earlier reports. Null for its first. */
  withKnown: Mark[] | null;
}

export async function markReports(files: readonly CorpusFile[], model: SegmentModel): Promise<Marked[]> {
  const reports = files.filter(({ file, inline_xbrl }) => inline_xbrl && file.startsWith("10-"));
  const marked: Marked[] = [];
  for (const own of groupBy(reports, ({ file }) => companyOf(file)).values()) {
    const known: string[] = [];
    for (const [index, { path }] of own.sort((a, b) => `${a.period}`.localeCompare(`${b.period}`)).entries()) {
      const document = await readDocument(path);
      const untagged = { ...document, facts: [] };
      const [tagged, tables] = [readTables(document), readTables(untagged)];
      const marks = (names: string[]): Mark[] =>
        markFigures(tagged, readSegments(untagged, { tables, model, known: names }).figures);
      marked.push({ alone: marks([]), withKnown: index > 0 ? marks(known) : null });
      if (index === own.length - 1) continue;
      for (const figure of readSegments(document, { tables: tagged, model }).figures)
        if (figure.evidence === "xbrl" && isOfSegment(figure)) known.push(...figure.segment.split(PATH_ARROW));
    }
  }
  return marked;
}

export function reportMarks(marked: readonly Marked[]): void {
  const later = marked.filter(({ withKnown }) => withKnown);
  const rows = {
    "All reports": marked.flatMap(({ alone }) => alone),
    "Later reports": later.flatMap(({ alone }) => alone),
    "Later reports, with known names": later.flatMap(({ withKnown }) => withKnown ?? []),
  };
  for (const [name, marks] of Object.entries(rows)) {
    const shares = Array.from(
      groupBy(marks, ({ measure }) => measure),
      ([measure, own]) =>
        `${measure} ${(own.filter(({ isRight }) => isRight).length / own.length).toFixed(3)} of ${own.length}`,
    );
    console.log(`${name}: ${shares.sort().join(", ")}`);
  }
}
