import type { Correction } from "../../segments/series/types.js";
import type { Company } from "../companies/grouping.js";
import type { Database } from "../database/schema.js";
import { WorkspaceError } from "../errors.js";

export interface LoggedCorrection {
  id: number;
  madeAt: string;
  undoneAt: string | null;
  correction: Correction;
}

/** Oldest first, with those that were undone. */
export async function correctionLog(database: Database, { aliases }: Company): Promise<LoggedCorrection[]> {
  const rows = await database
    .selectFrom("corrections")
    .selectAll()
    .where("company", "in", aliases)
    .orderBy("id")
    .execute();
  return rows.map(({ id, made_at, undone_at, correction }) => ({
    id,
    madeAt: made_at,
    undoneAt: undone_at,
    correction: JSON.parse(correction),
  }));
}

export async function activeCorrections(database: Database, company: Company): Promise<Correction[]> {
  return (await correctionLog(database, company)).flatMap(({ undoneAt, correction }) => (undoneAt ? [] : correction));
}

export function logCorrection(database: Database, company: Company, correction: Correction): Promise<LoggedCorrection> {
  const madeAt = new Date().toISOString();
  return database.transaction().execute(async (transaction) => {
    const row = { company: company.id, correction: JSON.stringify(correction), made_at: madeAt, undone_at: null };
    const { id } = await transaction.insertInto("corrections").values(row).returning("id").executeTakeFirstOrThrow();
    return { id, madeAt, undoneAt: null, correction };
  });
}

/** It stays in the log. */
export async function undoCorrection(database: Database, id: number): Promise<void> {
  const { numUpdatedRows } = await database
    .updateTable("corrections")
    .set({ undone_at: new Date().toISOString() })
    .where("id", "=", id)
    .where("undone_at", "is", null)
    .executeTakeFirst();
  if (numUpdatedRows > 0) return;
  throw new WorkspaceError("unknown", `no correction ${id} stands; \`tenkay corrections list COMPANY\` shows them`);
}
