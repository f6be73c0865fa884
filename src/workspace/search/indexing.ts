import type { Document } from "../../document/types.js";
import { readItems } from "../../items/read.js";
import type { Progress } from "../../models/options.js";
import { documentProse } from "../../prose/prose.js";
import type { Database, PassageRow } from "../database/schema.js";
import { WorkspaceError } from "../errors.js";
import { whileStored } from "../filings/store.js";
import type { Originals } from "../views/originals.js";

/** Raise it with any change to what is indexed. Stored filings are then indexed again. */
const VERSION = 1;
const ROWS_AT_ONCE = 500;

/** The paragraphs of its Items. A release is not in an Item, so all of one is taken. */
function passagesIn(document: Document): Omit<PassageRow, "id" | "filing">[] {
  const { items, earnings } = readItems(document);
  const isWhole = earnings || items.every(({ spans }) => spans.length === 0);
  const prose = documentProse(document);
  return prose.paragraphs().flatMap((range) => {
    const text = prose.text.slice(...range).replace(/\p{Cc}/gu, " ");
    if (!/\p{L}/u.test(text)) return [];
    const [start, end] = prose.spanOf(...range);
    const item = items.find(({ spans }) => spans.some(([from, to]) => start < to && from < end));
    if (!item && !isWhole) return [];
    return { item: item?.id ?? null, title: item?.title ?? null, text, span_start: start, span_end: end };
  });
}

/** Indexing is pending work, and not part of adding, so that those who never search do not pay for it. */
export async function unindexedFilings(database: Database): Promise<string[]> {
  const current = database.selectFrom("indexed").select("filing").where("version", "=", VERSION);
  const rows = await database.selectFrom("filings").select("id").where("id", "not in", current).execute();
  return rows.map(({ id }) => id);
}

async function indexFiling(database: Database, filing: string, document: Document): Promise<void> {
  const rows = passagesIn(document).map((passage) => ({ ...passage, filing }));
  await whileStored(database, filing, async (transaction) => {
    await transaction.deleteFrom("passages").where("filing", "=", filing).execute();
    for (let start = 0; start < rows.length; start += ROWS_AT_ONCE)
      await transaction
        .insertInto("passages")
        .values(rows.slice(start, start + ROWS_AT_ONCE))
        .execute();
    await transaction
      .insertInto("indexed")
      .values({ filing, version: VERSION })
      .onConflict((conflict) => conflict.column("filing").doUpdateSet({ version: VERSION }))
      .execute();
  });
}

/** Gives how many filings it indexed. */
export async function indexPending(
  database: Database,
  originals: Originals,
  onProgress?: (progress: Progress) => void,
): Promise<number> {
  const pending = await unindexedFilings(database);
  for (const [done, filing] of pending.entries()) {
    onProgress?.({ activity: "indexing", done, total: pending.length });
    try {
      await indexFiling(database, filing, await originals.document(filing));
    } catch (error) {
      const wasRemoved = error instanceof WorkspaceError && error.code === "unknown";
      if (!wasRemoved) throw error;
    }
  }
  return pending.length;
}
