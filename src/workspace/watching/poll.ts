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

/** The feed can list a filing some minutes after its time. */
const OVERLAP_MILLISECONDS = 15 * 60_000;
/** The indexes cover what is older. */
const FEED_MILLISECONDS = 4 * 86_400_000;

/** Finds and stores the new filings of the followed companies: at once from the feed, and surely from the indexes. */
export class Poller {
  private followed = new Map<string, FollowedRow>();
  /** Reported once, however long the feed lists them. */
  private readonly failures = new Set<string>();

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
      () => this.readFeed(rows),
      () => this.readIndexes(rows),
      ...unfinished.map((row) => () => this.finishAdding(row)),
    ];
    for (const step of steps) {
      await step().catch((error: unknown) => {
        if (!(error instanceof EdgarError) || stopsEveryRequest(error)) throw error;
        this.onProblem(error.message);
      });
    }
  }

  private async unstored(listed: readonly Listed[]): Promise<Listed[]> {
    const found: Listed[] = [];
    for (const filing of listed) {
      const row = this.followed.get(filing.cik);
      const isInScope = row && filing.filed >= row.since && isWanted(filing, JSON.parse(row.forms));
      if (isInScope && !(await filingOfAccession(this.database, filing.accession))) found.push(filing);
    }
    return found;
  }

  /** Gives whether nothing is left that another try may fetch. */
  private async store(listed: readonly Listed[], isNews = true): Promise<boolean> {
    const wanted = new Map(
      (await this.unstored(listed)).map((filing) => [filing.accession, listedCandidate(this.client, filing)]),
    );
    let isComplete = true;
    for await (const added of addCandidates(this.database, [...wanted.values()], {
      isNews,
      signal: this.client.options.signal,
    })) {
      if (added.status !== "failed") continue;
      if (added.mayPass) isComplete = false;
      if (!this.failures.has(added.origin)) this.onProblem(`${added.origin}: ${added.error}`);
      this.failures.add(added.origin);
    }
    return isComplete;
  }

  private async finishAdding({ cik }: FollowedRow): Promise<void> {
    const startedAt = Date.now();
    if (await this.store(await follow(this.database, this.client, cik, {}), false))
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
    if (await this.store(entries.reverse()))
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
      for (const filing of (await fetchCompany(this.client, cik, since)).filings)
        described.set(filing.accession, filing);
    }
    return listed.map((filing) => described.get(filing.accession) ?? filing);
  }

  private async readIndexes(rows: readonly FollowedRow[]): Promise<void> {
    const today = newYorkDate(Date.now());
    const [after = today] = rows.map(({ indexed_through }) => indexed_through).sort();
    if (after >= addDays(today, -1)) return;
    for await (const { filings, through } of indexesAfter(this.client, after, today)) {
      if (!(await this.store(await this.withItems(await this.unstored(filings))))) return;
      await this.database
        .updateTable("followed")
        .set({ indexed_through: through })
        .where("indexed_through", "<", through)
        .where("cik", "in", [...this.followed.keys()])
        .execute();
    }
  }
}
