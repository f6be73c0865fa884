import { gzipSync } from "node:zlib";
import { unzip } from "../../document/bytes.js";
import { passagesOf } from "../../document/passage.js";
import { loadDocument } from "../../document/read.js";
import type { Cover, Document, Part } from "../../document/types.js";
import { sha256 } from "../../hash.js";
import { parseModel, type SegmentModel } from "../../segments/classifier/model.js";
import { readSegments } from "../../segments/read.js";
import { readConsolidated } from "../../segments/series/consolidated.js";
import { momentOf } from "../../segments/series/timeline.js";
import type { Figure, UnscaledFigure } from "../../segments/types.js";
import { readTables } from "../../tables/read.js";
import type { AnalysisRow } from "../database/schema.js";

// What is here crosses threads, so it takes and gives plain data.

export interface Analyser {
  /** Differs for any two analysers that may give different results. */
  version: string;
  /** The retrained model, serialised. Null for the shipped one. */
  model: string | null;
}

export interface Result {
  figures: Figure[];
  consolidated: Figure[];
  unscaled: UnscaledFigure[];
  warnings: string[];
}

export interface Analysis {
  row: Omit<AnalysisRow, "filing">;
  /** JSON: a `Result`. */
  result: string;
  figures: number;
}

export interface Original {
  origin: string;
  bytes: Uint8Array;
  encoding?: string;
}

export interface Parsed {
  id: string;
  cover: Cover;
  gzipped: Uint8Array;
  textHashes: string[];
  analysis: Analysis;
}

let parsed: { version: string; model: SegmentModel } | undefined;

function modelOf({ version, model }: Analyser): SegmentModel | undefined {
  if (model === null) return undefined;
  if (parsed?.version !== version) parsed = { version, model: parseModel(model) };
  return parsed.model;
}

export function analyse(document: Document, analyser: Analyser, known: ReadonlySet<string> = new Set()): Analysis {
  const tables = readTables(document);
  const { figures, unscaled, doubtful, warnings } = readSegments(document, {
    tables,
    known: [...known],
    model: modelOf(analyser),
  });
  const result: Result = {
    figures,
    consolidated: readConsolidated(tables),
    unscaled,
    warnings: [...document.warnings, ...warnings],
  };
  const row = {
    analyser: analyser.version,
    moment: momentOf({ cover: document.cover, figures }),
    doubtful: JSON.stringify(doubtful),
    known: JSON.stringify(doubtful.filter((key) => known.has(key))),
  };
  return { row, result: JSON.stringify(result), figures: figures.length };
}

const textHash = ({ blocks }: Part): string =>
  sha256(blocks.flatMap((block) => passagesOf(block).map(({ text }) => text)).join("\n"));

export async function parseOriginal({ bytes, encoding }: Original, analyser: Analyser): Promise<Parsed> {
  const plain = unzip(bytes);
  const document = await loadDocument(plain, { encoding });
  return {
    id: sha256(plain),
    cover: document.cover,
    gzipped: plain === bytes ? gzipSync(bytes, { level: 1 }) : bytes,
    textHashes: [...new Set(document.parts.filter(({ blocks }) => blocks.length > 0).map(textHash))],
    analysis: analyse(document, analyser),
  };
}
