import { groupBy } from "../../collections.js";
import { addDays, newYorkDate } from "../../document/dates.js";
import type { EdgarClient } from "../../edgar/client.js";
import { fetchCompany } from "../../edgar/companies.js";
import { EdgarError, stopsEveryRequest } from "../../edgar/errors.js";
import { fetchLatest } from "../../edgar/feed.js";
import { indexesAfter } from "../../edgar/indexes.js";
import { isWanted, type Listed } from "../../edgar/listing.js";
import { addCandidates } from "../adding/pipeline.js";
import { listedCandidate } from "../adding/targets.js";
import { follow, markChecked } from "../companies/follow.js";
import type { Database, FollowedRow } from "../database/schema.js";
import { WorkspaceError } from "../errors.js";
import { filingOfAccession } from "../filings/store.js";
import { dueForRetry, missedRow, noteMiss } from "./missed.js";

/** The feed can list a filing some minutes after its time. */
const OVERLAP_MILLISECONDS = 15 * 60_000;
/** The indexes cover what is older. */
const FEED_MILLISECONDS = 4 * 86_400_000;

/** Finds and stores the new filings of the followed companies: at once from the feed, and surely from the indexes. */
export class Poller {
  private followed = new Map<string, FollowedRow>();

  constructor(
    private readonly database: Database,
    private readonly client: EdgarClient,
    private readonly onProblem: (message: string) => void,
  ) {}

  async poll(): Promise<void> {
    const rows = await this.database.selectFrom("followed").selectAll().execute();
    if (rows.length === 0)
      throw new WorkspaceError("unknown", "no company is followed; `tenkay add TICKER` follows one");
    this.followed = new Map(rows.map((row) => [row.cik, row]));
    const unfinished = rows.filter(({ checked_at }) => checked_at === null);
    const steps = [
      () => this.retryMissed(),
      () => this.readFeed(rows),
      () => this.readIndexes(rows),
      ...unfinished.map((row) => () => this.finishAdding(row)),
    ];
    for (const step of steps) await step().catch((error: unknown) => this.report(error));
  }

  /** Throws what no later step could get past. */
  private report(error: unknown): undefined {
    if (!(error instanceof EdgarError) || stopsEveryRequest(error)) throw error;
    this.onProblem(error.message);
  }

  private async unseen(listed: readonly Listed[]): Promise<Listed[]> {
    const found: Listed[] = [];
    for (const filing of listed) {
      const row = this.followed.get(filing.cik);
      const isInScope = row && filing.filed >= row.since && isWanted(filing, JSON.parse(row.forms));
      if (!isInScope || (await filingOfAccession(this.database, filing.accession))) continue;
      if (!(await missedRow(this.database, filing.accession))) found.push(filing);
    }
    return found;
  }

  /** One that fails is kept for another try, so that it holds up nothing after it. */
  private async store(listed: readonly Listed[], isNews = true): Promise<void> {
    const byAccession = new Map(listed.map((filing) => [filing.accession, filing]));
    const candidates = [...byAccession.values()].map((filing) => listedCandidate(this.client, filing));
    for await (const added of addCandidates(this.database, candidates, {
      isNews,
      signal: this.client.options.signal,
    })) {
      if (added.status !== "failed") continue;
      await noteMiss(this.database, byAccession.get(added.origin) as Listed);
      this.onProblem(`${added.origin}: ${added.error}`);
    }
  }

  private async retryMissed(): Promise<void> {
    await this.store((await dueForRetry(this.database)).filter(({ cik }) => this.followed.has(cik)));
  }

  private async finishAdding({ cik }: FollowedRow): Promise<void> {
    const startedAt = Date.now();
    await this.store(await this.unseen(await follow(this.database, this.client, cik, {})), false);
    await markChecked(this.database, [cik], startedAt);
  }

  private async readFeed(rows: readonly FollowedRow[]): Promise<void> {
    const startedAt = Date.now();
    const checked = rows.filter(({ checked_at }) => checked_at !== null);
    const oldest = checked.reduce(
      (least, { checked_at }) => Math.min(least, Date.parse(checked_at as string)),
      startedAt,
    );
    const since = Math.max(oldest - OVERLAP_MILLISECONDS, startedAt - FEED_MILLISECONDS);
    const entries: Listed[] = [];
    for (const form of new Set(rows.flatMap(({ forms }): string[] => JSON.parse(forms))))
      entries.push(...(await fetchLatest(this.client, form, since)));
    await this.store(await this.unseen(entries.reverse()));
    await markChecked(
      this.database,
      checked.map(({ cik }) => cik),
      startedAt,
    );
  }

  /** An index does not give an 8-K's Items, but its company's list does. */
  private async withItems(listed: readonly Listed[]): Promise<Listed[]> {
    const described = new Map<string, Listed>();
    for (const [cik, own] of groupBy(
      listed.filter(({ form }) => form.startsWith("8-K")),
      (filing) => filing.cik,
    )) {
      const [since = ""] = own.map(({ filed }) => filed).sort();
      const company = await fetchCompany(this.client, cik, since).catch((error: unknown) => this.report(error));
      for (const filing of company?.filings ?? []) described.set(filing.accession, filing);
    }
    return listed.map((filing) => described.get(filing.accession) ?? filing);
  }

  private async readIndexes(rows: readonly FollowedRow[]): Promise<void> {
    const today = newYorkDate(Date.now());
    const [after = today] = rows.map(({ indexed_through }) => indexed_through).sort();
    if (after >= addDays(today, -1)) return;
    for await (const { filings, through } of indexesAfter(this.client, after, today)) {
      await this.store(await this.unseen(await this.withItems(await this.unseen(filings))));
      await this.database
        .updateTable("followed")
        .set({ indexed_through: through })
        .where("indexed_through", "<", through)
        .where("cik", "in", [...this.followed.keys()])
        .execute();
    }
  }
}
