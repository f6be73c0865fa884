import { gunzipSync } from "node:zlib";
import { newYorkInstant } from "../../document/dates.js";
import { loadDocument } from "../../document/read.js";
import type { Cover, Document } from "../../document/types.js";
import { tickerName } from "../../edgar/companies.js";
import { companyKey } from "../companies/grouping.js";
import type { Database } from "../database/schema.js";
import { WorkspaceError } from "../errors.js";
import type { Analysis, Parsed } from "./analysis.js";

export interface Arrival {
  origin: string;
  /** Of the file as it was given. */
  hash: string;
  encoding?: string;
  isNews?: boolean;
}

export async function filingOfFile(database: Database, hash: string): Promise<string | undefined> {
  return (await database.selectFrom("files").select("filing").where("hash", "=", hash).executeTakeFirst())?.filing;
}

export async function filingOfAccession(database: Database, accession: string): Promise<string | undefined> {
  return (await database.selectFrom("filings").select("id").where("accession", "=", accession).executeTakeFirst())?.id;
}

/** Call it in a transaction. */
export async function writeAnalysis(transaction: Database, filing: string, { row, result }: Analysis): Promise<void> {
  await transaction
    .insertInto("analyses")
    .values({ filing, ...row })
    .onConflict((conflict) => conflict.column("filing").doUpdateSet(row))
    .execute();
  await transaction
    .insertInto("results")
    .values({ filing, result })
    .onConflict((conflict) => conflict.column("filing").doUpdateSet({ result }))
    .execute();
}

const publicAtOf = ({ publicAt, filed }: Cover): string | null =>
  publicAt ?? (filed && newYorkInstant(filed, "23:59:59"));

/** The stored filings that are this one in some form, each with whether this one says more and should replace it. */
async function copiesOf(
  database: Database,
  { id, cover, textHashes }: Parsed,
  { encoding }: Arrival,
): Promise<{ id: string; isReplaced: boolean }[]> {
  const { accession } = cover;
  const sharing = database.selectFrom("texts").select("filing").where("hash", "in", textHashes);
  const rows = await database
    .selectFrom("filings")
    .select(["id", "accession", "cover", "encoding"])
    .where((row) => row.or([row("id", "=", id), row("accession", "=", accession), row("id", "in", sharing)]))
    .orderBy("id")
    .execute();
  return rows.flatMap((row) => {
    if (row.id === id) return { id, isReplaced: encoding !== undefined && encoding !== row.encoding };
    // Two submissions may share an exhibit.
    if (row.accession && accession && row.accession !== accession) return [];
    const stored: Cover = JSON.parse(row.cover);
    const facts = (one: Cover): number => [one.accession, one.publicAt, one.form].filter(Boolean).length;
    return { id: row.id, isReplaced: facts(cover) > facts(stored) };
  });
}

/** Stores the file and its analysis together, or neither. Gives the filing's id, and whether it is new. */
export function storeFiling(
  database: Database,
  parsed: Parsed,
  arrival: Arrival,
): Promise<{ id: string; isNew: boolean }> {
  const { id, cover, gzipped, textHashes, analysis } = parsed;
  const { origin, hash, encoding = null, isNews } = arrival;
  return database.transaction().execute(async (transaction) => {
    const copies = await copiesOf(transaction, parsed, arrival);
    const kept = copies.find(({ isReplaced }) => !isReplaced)?.id;
    const hashes = [hash];
    if (kept === undefined) {
      const replaced = copies.map((copy) => copy.id);
      const earlier = await transaction.selectFrom("files").select("hash").where("filing", "in", replaced).execute();
      hashes.push(...earlier.map((file) => file.hash));
      await transaction.deleteFrom("filings").where("id", "in", replaced).execute();
      const { accession, cik, ticker, company: name, sic } = cover;
      const owner = { cik, ticker: ticker && tickerName(ticker), name, name_key: name && companyKey(name), sic };
      const row = {
        id,
        accession,
        ...owner,
        public_at: publicAtOf(cover),
        cover: JSON.stringify(cover),
        origin,
        encoding,
        is_news: Number(isNews === true),
      };
      await transaction.insertInto("filings").values(row).execute();
      await transaction
        .insertInto("originals")
        .values({ filing: id, content: Buffer.from(gzipped.buffer, gzipped.byteOffset, gzipped.byteLength) })
        .execute();
      await transaction
        .insertInto("texts")
        .values(textHashes.map((text) => ({ hash: text, filing: id })))
        .execute();
      await writeAnalysis(transaction, id, analysis);
    }
    await transaction
      .insertInto("files")
      .values(hashes.map((file) => ({ hash: file, filing: kept ?? id })))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    return { id: kept ?? id, isNew: kept === undefined };
  });
}

export const noFiling = (id: string): WorkspaceError =>
  new WorkspaceError("unknown", `the workspace has no filing ${id}; \`tenkay list COMPANY\` shows those it has`);

/** Writes something of a filing in a transaction, unless another process has removed the filing meanwhile. */
export function whileStored(
  database: Database,
  id: string,
  write: (transaction: Database) => Promise<unknown>,
): Promise<void> {
  return database.transaction().execute(async (transaction) => {
    if (await transaction.selectFrom("filings").select("id").where("id", "=", id).executeTakeFirst())
      await write(transaction);
  });
}

/** The file as it was added, unzipped. */
export async function readOriginal(database: Database, id: string): Promise<{ bytes: Uint8Array; encoding?: string }> {
  const row = await database
    .selectFrom("originals")
    .innerJoin("filings", "id", "filing")
    .select(["content", "encoding"])
    .where("filing", "=", id)
    .executeTakeFirst();
  if (!row) throw noFiling(id);
  return { bytes: gunzipSync(row.content), encoding: row.encoding ?? undefined };
}

export async function storedDocument(database: Database, id: string): Promise<Document> {
  const { bytes, encoding } = await readOriginal(database, id);
  return loadDocument(bytes, { encoding });
}
