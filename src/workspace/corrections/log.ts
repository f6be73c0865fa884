import type { Span } from "../../document/types.js";
import type { Correction } from "../../segments/series/types.js";
import type { Company } from "../companies/grouping.js";
import type { Database } from "../database/schema.js";
import { WorkspaceError } from "../errors.js";
import { overlap, type Subject } from "./overlap.js";

/** Where something is printed. */
export interface Citation {
  filing: string;
  span: Span;
}

export interface LoggedCorrection {
  id: number;
  madeAt: string;
  undoneAt: string | null;
  correction: Correction;
  /** The cell that its value was picked from. */
  source: Citation | null;
  /** The revisions at which it was made and undone. */
  madeIn: number;
  undoneIn: number | null;
}

export interface EditOptions {
  /** The revision that the user was looking at. If the same figure has changed since, the edit is a `conflict`. */
  revision?: number;
}

/** Oldest first, with those that were undone. */
export async function correctionLog(
  database: Database,
  { aliases }: Pick<Company, "aliases">,
): Promise<LoggedCorrection[]> {
  const rows = await database
    .selectFrom("corrections")
    .selectAll()
    .where("company", "in", aliases)
    .orderBy("id")
    .execute();
  return rows.map(({ id, made_at, undone_at, correction, source, made_in, undone_in }) => ({
    id,
    madeAt: made_at,
    undoneAt: undone_at,
    correction: JSON.parse(correction),
    source: source === null ? null : JSON.parse(source),
    madeIn: made_in ?? 0,
    undoneIn: undone_at === null ? null : (undone_in ?? 0),
  }));
}

export async function activeCorrections(database: Database, company: Company): Promise<Correction[]> {
  return (await correctionLog(database, company)).flatMap(({ undoneAt, correction }) => (undoneAt ? [] : correction));
}

const changedIn = ({ madeIn, undoneIn }: LoggedCorrection): number => undoneIn ?? madeIn;

export const revisionOf = (log: readonly LoggedCorrection[]): number =>
  log.reduce((latest, logged) => Math.max(latest, changedIn(logged)), 0);

/** Revisions count the edits to the whole workspace, so that they hold when two companies turn out to be one. */
async function nextRevision(transaction: Database): Promise<number> {
  const { made, undone } = await transaction
    .selectFrom("corrections")
    .select(({ fn }) => [fn.max("made_in").as("made"), fn.max("undone_in").as("undone")])
    .executeTakeFirstOrThrow();
  return Math.max(made ?? 0, undone ?? 0) + 1;
}

function describeChange({ correction, undoneAt }: LoggedCorrection): string {
  if (undoneAt) return "undid a correction of this";
  if (correction.action === "rename") return `renamed this to ${correction.name}`;
  return "value" in correction ? `set this to ${correction.value.toLocaleString("en-US")}` : "rejected this";
}

/** Call it in the transaction that writes, so that no edit can come between the check and the write. */
function refuseConflict(log: readonly LoggedCorrection[], subject: Subject, seen = Infinity): void {
  const rival = log.findLast((other) => changedIn(other) > seen && overlap(other.correction, subject));
  if (rival)
    throw new WorkspaceError(
      "conflict",
      `someone ${describeChange(rival)} since you loaded it, so nothing was saved; load it again, and edit it if you still want to`,
    );
}

export function logCorrection(
  database: Database,
  company: Company,
  correction: Correction,
  { revision: seen, source }: EditOptions & { source?: Citation } = {},
): Promise<LoggedCorrection> {
  const madeAt = new Date().toISOString();
  return database.transaction().execute(async (transaction) => {
    refuseConflict(await correctionLog(transaction, company), correction, seen);
    const revision = await nextRevision(transaction);
    const { id } = await transaction
      .insertInto("corrections")
      .values({
        company: company.id,
        correction: JSON.stringify(correction),
        source: source ? JSON.stringify(source) : null,
        made_at: madeAt,
        made_in: revision,
      })
      .returning("id")
      .executeTakeFirstOrThrow();
    return { id, madeAt, undoneAt: null, correction, source: source ?? null, madeIn: revision, undoneIn: null };
  });
}

/** It stays in the log. With a company, it must be one of that company's. */
export function undoCorrection(
  database: Database,
  id: number,
  { company, revision }: EditOptions & { company?: Company } = {},
): Promise<void> {
  return database.transaction().execute(async (transaction) => {
    const row = await transaction.selectFrom("corrections").select("company").where("id", "=", id).executeTakeFirst();
    const log = await correctionLog(transaction, company ?? { aliases: row ? [row.company] : [] });
    const logged = log.find((entry) => entry.id === id);
    if (logged) refuseConflict(log, logged.correction, revision);
    if (!logged || logged.undoneAt)
      throw new WorkspaceError("unknown", `no correction ${id} stands; \`tenkay corrections list COMPANY\` shows them`);
    await transaction
      .updateTable("corrections")
      .set({ undone_at: new Date().toISOString(), undone_in: await nextRevision(transaction) })
      .where("id", "=", id)
      .execute();
  });
}
