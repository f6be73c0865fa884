import type { Database } from "./schema.js";

export type Setting = "format" | "contact" | "last request" | "paused until" | "retrained model";

export async function readSetting(database: Database, name: Setting): Promise<string | undefined> {
  return (await database.selectFrom("settings").select("value").where("name", "=", name).executeTakeFirst())?.value;
}

export async function writeSetting(database: Database, name: Setting, value: string): Promise<void> {
  await database
    .insertInto("settings")
    .values({ name, value })
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ value }))
    .execute();
}
