import { sha256 } from "../../hash.js";
import type { Database } from "../database/schema.js";
import { whileStored } from "./store.js";

/** What was slow to work out about a filing. The filing's id is its content's hash, and `key` is all else that matters. */
export class Finding<Content> {
  private readonly key: string;

  constructor(
    private readonly database: Database,
    private readonly filing: string,
    key: readonly unknown[],
  ) {
    this.key = sha256(JSON.stringify(key));
  }

  async read(): Promise<Content | null> {
    const row = await this.database
      .selectFrom("findings")
      .select("content")
      .where("filing", "=", this.filing)
      .where("key", "=", this.key)
      .executeTakeFirst();
    return row ? JSON.parse(row.content) : null;
  }

  async keep(found: Content): Promise<Content> {
    const [{ filing, key }, content] = [this, JSON.stringify(found)];
    await whileStored(this.database, filing, (transaction) =>
      transaction
        .insertInto("findings")
        .values({ filing, key, content })
        .onConflict((conflict) => conflict.columns(["filing", "key"]).doUpdateSet({ content }))
        .execute(),
    );
    return found;
  }
}
