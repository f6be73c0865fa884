import { checkContact, EdgarClient, type EdgarOptions, type Gate } from "../edgar/client.js";
import type { Database } from "./database/schema.js";
import { readSetting, writeSetting } from "./database/settings.js";

export interface AccessOptions extends EdgarOptions {
  /** Called if EDGAR is needed and no contact is known. */
  askContact?: () => Promise<string>;
}

const timeAt = async (database: Database): Promise<number> => (await import("./database/dialects.js")).timeAt(database);

/** Kept in the database, so that `watch` and `add` share one limit, and a block outlasts a restart. */
export function gateOf(database: Database): Gate {
  return {
    enter: (spacing) =>
      database.transaction().execute(async (transaction) => {
        const now = await timeAt(transaction);
        const last = Number((await readSetting(transaction, "last request")) ?? 0);
        const pausedUntil = Number((await readSetting(transaction, "paused until")) ?? 0);
        // A last request in the future means that the clock was set back.
        const wait = Math.max(last > now ? 0 : last + spacing - now, pausedUntil - now, 0);
        if (wait === 0) await writeSetting(transaction, "last request", String(now));
        return wait;
      }),
    pauseUntil: async (instant) =>
      writeSetting(database, "paused until", String((await timeAt(database)) + instant - Date.now())),
  };
}

export const knownContact = async (database: Database): Promise<string | undefined> =>
  process.env.TENKAY_CONTACT || readSetting(database, "contact");

export const saveContact = async (database: Database, contact: string): Promise<void> =>
  writeSetting(database, "contact", checkContact(contact.trim()));

/** A contact that is given is remembered. */
export async function connectToEdgar(database: Database, options: AccessOptions): Promise<EdgarClient> {
  const contact = checkContact(
    (options.contact ?? (await knownContact(database)) ?? (await options.askContact?.()))?.trim(),
  );
  if (contact !== (await readSetting(database, "contact"))) await saveContact(database, contact);
  return new EdgarClient(gateOf(database), {
    ...options,
    contact,
    edgarUrl: options.edgarUrl ?? (process.env.TENKAY_EDGAR_URL || undefined),
  });
}
