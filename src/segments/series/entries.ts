import { groupBy } from "../../collections.js";
import { daysBetween } from "../../document/dates.js";
import type { IsoDate } from "../../document/types.js";
import { PATH_ARROW } from "../../tables/labels.js";
import { memoize } from "../../tables/memoize.js";
import { nameKey } from "../lexicon/words.js";
import type { Figure, FigureKind, Period } from "../types.js";
import { metricWords } from "./metric-names.js";
import type { Filing } from "./timeline.js";
import type { Source } from "./types.js";

/** One printed amount, on its way into a series. */
export interface Entry extends Period {
  filing: Filing;
  /** Null for one that a user added. */
  figure: Figure | null;
  name: string;
  label: string | null;
  kind: FigureKind;
  currency: string | null;
  value: number;
  /** The value of its last printed digit. */
  unit: number;
  /** Where its table begins. */
  table: number | undefined;
  /** Identities, which start as keys of `name` and `label` and are then linked. */
  segment: string;
  metric: string;
  isConsolidated: boolean;
  isCorrected: boolean;
}

export const TOTAL = "=total";
/** Drops the binary noise of a sum, and no digit that a filing prints. */
const SIGNIFICANT_DIGITS = 15;
/** A 52/53-week quarter may be dated by its last day or by the month's. */
export const SAME_PERIOD_DAYS = 7;

export const tidy = (value: number): number => Number(value.toPrecision(SIGNIFICANT_DIGITS));
export const periodKey = ({ periodEnd, months }: Period): string => `${periodEnd} ${months}`;
export const isNested = ({ name }: Entry): boolean => name.includes(PATH_ARROW);
export const isTagged = ({ figure }: Entry): boolean => figure?.evidence === "xbrl";
/** Whether two amounts can be one, printed to different precision. */
export const agree = (a: Pick<Entry, "value" | "unit">, b: Pick<Entry, "value" | "unit">): boolean =>
  Math.abs(a.value - b.value) < 0.99 * Math.max(a.unit, b.unit);

export function sourcesOf(entries: readonly Entry[]): Source[] {
  return entries.flatMap(({ filing: { report }, figure }) =>
    figure ? { filing: report.id ?? null, cover: report.cover, figure } : [],
  );
}

/** Numbers tell "Region 1" from "Region 2". The order of nested names depends on a table's layout, so it is left out. */
export const segmentKey: (name: string) => string = memoize((name) => {
  const keyOf = (part: string): string =>
    [nameKey(part), ...(part.match(/\b\d+\b/g) ?? [])].join(" ").trim() || part.toLowerCase();
  return name.split(PATH_ARROW).map(keyOf).sort().join("/");
});

/** A table prints all its amounts to one precision, though `234.0` is read as 234. */
function unitsByTable(figures: readonly Figure[]): Map<number | undefined, number> {
  const unitOf = ({ value, printed }: Figure): number =>
    printed ? Math.abs(value / printed) / 10 ** (String(printed).split(".")[1]?.length ?? 0) : Number.POSITIVE_INFINITY;
  const tables = groupBy(figures, ({ table, span }) => (table?.span ?? span)?.[0]);
  const finest = (members: Figure[]): number =>
    members.reduce((least, figure) => Math.min(least, unitOf(figure)), Number.POSITIVE_INFINITY);
  return new Map(
    [...tables].map(([table, members]) => {
      const unit = finest(members);
      return [table, Number.isFinite(unit) ? unit : 1];
    }),
  );
}

/** Each date, and the one that stands for it: the commonest of those near it, with tagged ones counting first. */
function usualDates(figures: readonly Figure[]): Map<IsoDate | null, IsoDate> {
  const byDate = groupBy(figures, ({ periodEnd }) => periodEnd);
  const votes = (date: IsoDate): number =>
    (byDate.get(date) ?? []).reduce((sum, { evidence }) => sum + (evidence === "xbrl" ? figures.length : 1), 0);
  const clusters: IsoDate[][] = [];
  for (const date of [...byDate.keys()].filter((date) => date !== null).sort()) {
    const open = clusters.at(-1);
    if (open && daysBetween(open[0] as IsoDate, date) <= SAME_PERIOD_DAYS) open.push(date);
    else clusters.push([date]);
  }
  return new Map(
    clusters.flatMap((dates) => {
      const usual = dates.toSorted((a, b) => votes(b) - votes(a))[0] as IsoDate;
      return dates.map((date) => [date, usual] as const);
    }),
  );
}

/** In the filings' order. A figure with no period is left out. */
export function entriesOf(filings: readonly Filing[]): Entry[] {
  const figuresOf = ({ report }: Filing): Figure[] => [...report.figures, ...(report.consolidated ?? [])];
  const dates = usualDates(filings.flatMap(figuresOf));
  return filings.flatMap((filing) => {
    const figures = figuresOf(filing);
    const units = unitsByTable(figures);
    return figures.flatMap((figure, index): Entry | [] => {
      const { segment: name, metric: label, kind, currency, value, months } = figure;
      const [periodEnd, table] = [dates.get(figure.periodEnd), (figure.table?.span ?? figure.span)?.[0]];
      if (!periodEnd) return [];
      return {
        filing,
        figure,
        name,
        label,
        kind,
        currency,
        value,
        periodEnd,
        months,
        table,
        unit: units.get(table) as number,
        segment: kind === "total" ? TOTAL : segmentKey(name),
        metric: metricWords(label ?? ""),
        isConsolidated: index >= filing.report.figures.length,
        isCorrected: false,
      };
    });
  });
}
