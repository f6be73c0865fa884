import { setTimeout as sleep } from "node:timers/promises";
import { EdgarError } from "../../edgar/errors.js";
import { type Change, changesBy } from "../../segments/series/changes.js";
import { companyOfFiling } from "../companies/find.js";
import type { Company } from "../companies/grouping.js";
import { activeCorrections } from "../corrections/log.js";
import type { Database } from "../database/schema.js";
import { type AccessOptions, connectToEdgar } from "../edgar-access.js";
import { WorkspaceError } from "../errors.js";
import { filingsOf, reportsOf, type StoredFiling } from "../history.js";
import { Poller } from "./poll.js";

/** What a new filing changed. */
export interface News {
  company: Pick<Company, "cik" | "name" | "tickers">;
  filing: StoredFiling;
  changes: (Omit<Change, "sources"> & { span: [number, number] | null })[];
}

export interface WatchOptions extends AccessOptions {
  /** If it throws, the same news is given again at the next poll. Without it, news is kept for a watcher that has one. */
  onNews?: (news: News) => void | Promise<void>;
  /** For a failure that the next poll may get past. */
  onProblem?: (message: string) => void;
  /** Between polls. Default: 60. */
  interval?: number;
  once?: boolean;
}

const SHORTEST_INTERVAL = 1;
const LONGEST_INTERVAL = 86_400;

async function newsOf(database: Database, id: string): Promise<News | null> {
  const company = await companyOfFiling(database, id);
  if (!company) return null;
  const changes = changesBy(id, await reportsOf(database, company), {
    corrections: await activeCorrections(database, company),
  });
  const { cik, name, tickers } = company;
  return {
    company: { cik, name, tickers },
    filing: (await filingsOf(database, company)).find((filing) => filing.id === id) as StoredFiling,
    changes: changes.map(({ sources, ...change }) => ({
      ...change,
      span: change.derived ? null : (sources[0]?.figure.span ?? null),
    })),
  };
}

/** A filing is marked as told only afterwards, so a kill or a failed webhook repeats news and never loses it. */
async function deliver(database: Database, { onNews, onProblem }: WatchOptions): Promise<void> {
  if (!onNews) return;
  for (const { id } of await database
    .selectFrom("filings")
    .select("id")
    .where("is_news", "=", 1)
    .orderBy("public_at", (order) => order.nullsFirst())
    .execute()) {
    const news = await newsOf(database, id);
    try {
      if (news) await onNews(news);
    } catch (error) {
      onProblem?.(`${(error as Error).message}; the news will be given again at the next poll`);
      continue;
    }
    await database.updateTable("filings").set({ is_news: 0 }).where("id", "=", id).execute();
  }
}

/** Polls EDGAR until `signal` aborts. */
export async function watch(database: Database, options: WatchOptions): Promise<void> {
  const { interval = 60, once, signal, onProblem = () => {} } = options;
  if (!(interval >= SHORTEST_INTERVAL && interval <= LONGEST_INTERVAL)) {
    throw new WorkspaceError(
      "input",
      `the interval cannot be ${interval}; give ${SHORTEST_INTERVAL} to ${LONGEST_INTERVAL} seconds`,
    );
  }
  const poller = new Poller(database, await connectToEdgar(database, options), onProblem);
  try {
    for (;;) {
      await poller.poll().catch((error: unknown) => {
        if (!(error instanceof EdgarError && error.code === "blocked")) throw error;
        onProblem(error.message);
      });
      await deliver(database, options);
      if (once) return;
      await sleep(interval * 1000, undefined, { signal });
    }
  } catch (error) {
    if (!signal?.aborted) throw error;
  }
}
