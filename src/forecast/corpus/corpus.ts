import { createHash } from "node:crypto";
import { join } from "node:path";
import { addDays } from "../../document/dates.js";
import type { IsoDate } from "../../document/types.js";
import { sha256 } from "../../hash.js";
import type { Sparse } from "../../learn/regression/sparse.js";
import { ModelError } from "../../models/errors.js";
import {
  checkRow,
  companyKey,
  countIn,
  type ForecastRow,
  type ForecastRows,
  type LeftOut,
  textOf,
  whyUnusable,
} from "../rows/types.js";
import { Spool } from "./spool.js";
import { Vocabulary } from "./vocabulary.js";

/** A row whose text is on disk. */
export interface Entry extends Omit<ForecastRow, "text"> {
  date: IsoDate;
  targetEnd: IsoDate;
  characters: number;
  text(): string;
  terms(): Sparse;
}

export interface Corpus {
  /** By date, in an order that does not depend on that of the rows. */
  entries: Entry[];
  vocabulary: Vocabulary;
  /** A SHA-256 of the entries. */
  hash: string;
  leftOut: LeftOut;
  warnings: string[];
}

export const MOST_ROWS = 500_000;
export const DEFAULT_HORIZON = 365;

function keepTerms(spool: Spool, terms: Sparse): () => Sparse {
  const [indexes, values] = [spool.keep(terms.indexes), spool.keep(terms.values)];
  return () => ({ indexes: new Int32Array(indexes()), values: new Float32Array(values()) });
}

function keepText(spool: Spool, text: string): () => string {
  const bytes = spool.keep(Buffer.from(text));
  return () => Buffer.from(bytes()).toString();
}

/** Reads every row once, and keeps its text in `folder`. A row with no `targetEnd` gets one `horizon` days on. */
export async function gatherCorpus(
  rows: ForecastRows,
  folder: string,
  horizon?: number,
  vocabulary = new Vocabulary(),
): Promise<Corpus> {
  const spool = new Spool(join(folder, "texts"));
  const byDigest = new Map<string, Entry>();
  const leftOut: LeftOut = {};
  let unended = 0;
  for await (const row of rows) {
    checkRow(row);
    const { text: _, ...known } = row;
    const [text, { date, company, targets, previous, features }] = [textOf(row).trim(), row];
    const digest = sha256(JSON.stringify([date, company && companyKey(company), targets, previous, features, text]));
    if (!date || text === "" || byDigest.has(digest)) {
      countIn(leftOut, row.gap ?? (date ? (text ? "duplicate" : "no text") : "no date"));
      continue;
    }
    if (byDigest.size === MOST_ROWS) throw new ModelError("input", `there are more than ${MOST_ROWS} rows; give fewer`);
    if (!row.targetEnd) unended++;
    byDigest.set(digest, {
      ...known,
      date,
      targetEnd: row.targetEnd ?? addDays(date, horizon ?? DEFAULT_HORIZON),
      characters: text.length,
      text: keepText(spool, text),
      terms: keepTerms(spool, vocabulary.count(text, true)),
    });
  }
  const sorted = [...byDigest].sort(([a, one], [b, other]) => (one.date + a < other.date + b ? -1 : 1));
  const hash = sorted.reduce((sum, [digest, { targetEnd }]) => sum.update(digest + targetEnd), createHash("sha256"));
  const isAssumed = unended > 0 && horizon === undefined;
  return {
    entries: sorted.map(([, entry]) => entry),
    vocabulary,
    hash: hash.digest("hex"),
    leftOut,
    warnings: isAssumed
      ? [`${unended} rows have no target_end, so their targets are taken to be known ${DEFAULT_HORIZON} days on`]
      : [],
  };
}

/** The entries that have every number that a target needs, and why the other rows are left out. */
export function usableFor(
  corpus: Corpus,
  target: string,
  features: readonly string[],
): Pick<Corpus, "entries" | "leftOut"> {
  const leftOut = { ...corpus.leftOut };
  const entries = corpus.entries.filter((entry) => {
    const reason = whyUnusable(entry, target, features);
    if (reason) countIn(leftOut, reason);
    return !reason;
  });
  return { entries, leftOut };
}
