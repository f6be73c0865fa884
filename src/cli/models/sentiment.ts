import { createSentiment } from "../../classify/sentiment.js";
import { createZeroShot, type ZeroShotOptions } from "../../classify/zero-shot.js";
import { mean } from "../../learn/vectors.js";
import type { Engine } from "../../models/engine.js";
import { sentencesOf } from "../../prose/sentences.js";
import { jsonLines } from "../../rows/write-json-lines.js";
import { onProgress } from "../progress.js";
import { print } from "../streams.js";
import { withPlaces } from "../views/places.js";
import { alignColumns, fileHeading, formatSpan, shorten } from "../views/text.js";
import { announce } from "./announce.js";
import { type FilingSource, type SourceFlags, sourcesIn } from "./sources.js";

interface Flags extends Partial<ZeroShotOptions>, SourceFlags {
  text?: string;
  json?: boolean;
}

interface Reading {
  score?: number;
  label?: string;
  probabilities: Record<string, number>;
}

interface Scorer {
  engine: Engine;
  score(texts: readonly string[]): Promise<Reading[]>;
}

const TEXT_WIDTH = 80;

async function scorerFor({ labels, ...flags }: Flags): Promise<Scorer> {
  if (!labels) return createSentiment({ ...flags, onProgress });
  const { engine, label } = await createZeroShot({ ...flags, labels, onProgress });
  const reading = (probabilities: Record<string, number>): Reading => ({
    label: Object.entries(probabilities).sort(([, a], [, b]) => b - a)[0]?.[0],
    probabilities,
  });
  return { engine, score: async (texts) => (await label(texts)).map(reading) };
}

function table(place: string, entries: readonly (Reading & { at: string; text: string })[]): string {
  const [first] = entries;
  if (!first) return "No sentences.\n";
  const rows = entries.map(({ at, text, score, label, probabilities }) => [
    at,
    shorten(text, TEXT_WIDTH),
    label ?? score?.toFixed(3) ?? "",
    ...Object.values(probabilities).map((probability) => probability.toFixed(3)),
  ]);
  return alignColumns(
    [[place, "Text", first.label ? "Label" : "Score", ...Object.keys(first.probabilities)], ...rows],
    2,
  );
}

async function showRows(
  rows: readonly { fields: { id?: string }; text: string }[],
  scorer: Scorer,
  json = false,
): Promise<string> {
  const readings = await scorer.score(rows.map(({ text }) => text));
  const results = rows.map((row, index) => ({ ...row, reading: readings[index] as Reading }));
  if (json) return jsonLines(results.map(({ fields, reading }) => ({ ...fields, ...reading, ...scorer.engine })));
  return table(
    "Row",
    results.map(({ fields, text, reading }) => ({ at: fields.id ?? "", text, ...reading })),
  );
}

async function showFiling({ document, prose, fields }: FilingSource, scorer: Scorer, json = false): Promise<string> {
  const found = sentencesOf(prose);
  const readings = await scorer.score(found.map(({ text }) => text));
  const sentences = found.map((sentence, index) => ({ ...sentence, ...(readings[index] as Reading) }));
  const scores = readings.flatMap(({ score }) => score ?? []);
  const score = scores.length > 0 ? mean(scores) : null;
  if (json) return jsonLines([{ ...fields, score, sentences: withPlaces(sentences, document), ...scorer.engine }]);
  const summary = score === null ? "" : `Mean score ${score.toFixed(3)}\n`;
  const entries = sentences.map((sentence) => ({ ...sentence, at: formatSpan(sentence.span) }));
  return `${fileHeading(fields.file, fields)}${summary}\n${table("Source", entries)}\n`;
}

export async function sentiment(paths: string[], flags: Flags): Promise<void> {
  const { text, labels, template, multiLabel, json } = flags;
  if (paths.length > 0 === (text !== undefined)) throw new Error('give either files, or one text with --text "…"');
  if (text?.trim() === "") throw new Error("the text is empty; give some words");
  if (!labels && (template !== undefined || multiLabel)) throw new Error("--template and --multi-label need --labels");
  const scorer = await scorerFor(flags);
  announce(scorer.engine, flags.asOf);
  if (text !== undefined) await print(await showRows([{ fields: {}, text }], scorer, json));
  for await (const source of sourcesIn(paths, flags)) {
    await print(
      await (source.kind === "rows" ? showRows(source.rows, scorer, json) : showFiling(source, scorer, json)),
    );
  }
}
