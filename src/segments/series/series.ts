import { groupBy } from "../../collections.js";
import type { Cover } from "../../document/types.js";
import { nameKey, plainWords } from "../lexicon/words.js";
import type { Figure, FigureKind, Period } from "../types.js";
import { deriveFourthQuarters } from "./fourth-quarter.js";

/** One filing's figures. */
export interface Report {
  cover: Cover;
  figures: readonly Figure[];
}

export interface Source {
  cover: Cover;
  figure: Figure;
}

export interface SeriesPoint extends Period {
  value: number;
  /** A fourth quarter that was worked out, not printed. */
  derived: boolean;
  /** The figure that was chosen or, for a derived point, the year and what was taken from it. */
  sources: Source[];
  /** Other versions that differ from this one by a power of 1,000, which is a filer's error of scale. */
  scaleConflicts: Source[];
}

export interface Series {
  segment: string;
  kind: FigureKind;
  metric: string | null;
  currency: string | null;
  /** Oldest first. */
  points: SeriesPoint[];
}

const PERIODIC_REPORT = /^(?:10-?[KQ]|20-F|40-F)/;
/** Room for the rounding of a figure that is printed in two scales. */
const SCALE_SLACK = 0.002;

/** Sorts after any version that it should replace: a periodic report beats any other form, then the later filing wins. */
function authority({ cover, figure }: Source): string {
  const clock = cover.publicAt ?? cover.filed ?? cover.period ?? "";
  return `${Number(PERIODIC_REPORT.test(cover.form ?? ""))} ${clock} ${Number(figure.evidence === "xbrl")}`;
}

function differsByScale(a: number, b: number): boolean {
  const thousands = Math.log10(a / b) / 3;
  return Math.round(thousands) !== 0 && Math.abs(thousands - Math.round(thousands)) < SCALE_SLACK;
}

function choose(versions: [Source, ...Source[]]): SeriesPoint | [] {
  const chosen = versions.reduce((best, version) => (authority(version) > authority(best) ? version : best));
  const { value, periodEnd, months } = chosen.figure;
  if (periodEnd === null) return [];
  const scaleConflicts = versions.filter(({ figure }) => differsByScale(figure.value, value));
  return { periodEnd, months, value, derived: false, sources: [chosen], scaleConflicts };
}

/** Lines up one company's figures over time. Segments and metrics are matched by their printed words. */
export function buildSeries(reports: readonly Report[]): Series[] {
  const sources = reports.flatMap(({ cover, figures }) => figures.map((figure) => ({ cover, figure })));
  const seriesKey = ({ figure }: Source): string =>
    `${nameKey(figure.segment)}\n${plainWords(figure.metric ?? "")}\n${figure.currency}`;
  return Array.from(groupBy(sources, seriesKey).values(), (group) => {
    const { segment, kind, metric, currency } = group[0].figure;
    const reported = [...groupBy(group, ({ figure }) => `${figure.periodEnd} ${figure.months}`).values()].flatMap(
      choose,
    );
    const derived = deriveFourthQuarters(reported).map(({ year, earlier, value }): SeriesPoint => {
      const used = [year, ...earlier].flatMap((point) => point.sources);
      return { periodEnd: year.periodEnd, months: 3, value, derived: true, sources: used, scaleConflicts: [] };
    });
    const points = [...reported, ...derived].sort(
      (a, b) => a.periodEnd.localeCompare(b.periodEnd) || (a.months ?? 0) - (b.months ?? 0),
    );
    return { segment, kind, metric, currency, points };
  });
}
