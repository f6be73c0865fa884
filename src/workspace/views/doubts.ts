import { groupBy } from "../../collections.js";
import { isRevenue } from "../../segments/series/series.js";
import { compareText } from "../../segments/series/timeline.js";
import type { FigureKind, Period } from "../../segments/types.js";
import { listCompanies } from "../companies/find.js";
import { type Company, UNKNOWN } from "../companies/grouping.js";
import { correctionLog, revisionOf } from "../corrections/log.js";
import type { Database } from "../database/schema.js";
import { currentAnalyser } from "../filings/analyser.js";
import { type CompanyName, nameOf } from "../filings/latest.js";
import { countStale } from "../filings/pending.js";
import { type CompanyHistory, historyOf } from "../history.js";
import { isDoubtful } from "./sheet.js";

/** Something in a series that a person should look at. The period and value are of its latest case. */
export interface Doubt extends Period {
  /** `segment`: it may not be one. `scale`: filings differ by a power of 1,000. `gap`: revenue does not add up. */
  reason: "segment" | "scale" | "gap";
  company: CompanyName;
  /** Null for a gap. */
  segment: string | null;
  kind: FigureKind;
  metric: string | null;
  currency: string | null;
  /** The figure, or the gap. */
  value: number;
  /** How many figures or periods have it. */
  count: number;
}

type Case = Omit<Doubt, "company" | "count">;

/** A profit often has a real gap, of costs that no segment bears, so only revenue's is a doubt. */
function casesIn({ series: all, reconciliations }: CompanyHistory): Case[] {
  const revenues = new Set(all.filter(isRevenue).map(({ metric }) => metric));
  const figures = all.flatMap(({ segment, kind, metric, currency, points }) =>
    points
      .filter((point) => kind !== "total" && !point.superseded && isDoubtful(point))
      .map(({ periodEnd, months, value, scaleConflicts }): Case => {
        const reason = scaleConflicts.length > 0 ? "scale" : "segment";
        return { reason, segment, kind, metric, currency, periodEnd, months, value };
      }),
  );
  const gaps = reconciliations.flatMap(({ kind, metric, currency, periodEnd, months, gap, reconciles }): Case[] =>
    gap === null || reconciles || !revenues.has(metric)
      ? []
      : [{ reason: "gap", segment: null, kind, metric, currency, periodEnd, months, value: gap }],
  );
  return [...figures, ...gaps];
}

const latestFirst = (a: Period, b: Period): number => compareText(b.periodEnd, a.periodEnd);

function doubtsIn(history: CompanyHistory): Doubt[] {
  const groups = groupBy(
    casesIn(history).sort(latestFirst),
    ({ reason, kind, segment }) => `${reason} ${kind} ${segment}`,
  );
  return Array.from(groups.values(), (cases) => ({
    ...cases[0],
    company: nameOf(history.company),
    count: cases.length,
  }));
}

/** Finds every company's doubts, and works out again only those of a company that has changed. */
export class DoubtFinder {
  private readonly known = new Map<string, { state: string; doubts: Doubt[] }>();

  constructor(private readonly database: Database) {}

  /** Latest first. A company whose filings wait to be analysed again is left out until they are. */
  async all(): Promise<Doubt[]> {
    const found: Doubt[][] = [];
    const { version } = await currentAnalyser(this.database);
    for (const company of await listCompanies(this.database))
      if (company.id !== UNKNOWN) found.push(await this.of(company, version));
    return found.flat().sort(latestFirst);
  }

  private async of(company: Company, analyser: string): Promise<Doubt[]> {
    const state = JSON.stringify([analyser, company, revisionOf(await correctionLog(this.database, company))]);
    const known = this.known.get(company.id);
    if (known?.state === state) return known.doubts;
    if ((await countStale(this.database, company)) > 0) return [];
    const doubts = doubtsIn(await historyOf(this.database, company));
    this.known.set(company.id, { state, doubts });
    return doubts;
  }
}
