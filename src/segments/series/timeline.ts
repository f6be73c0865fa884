import { addDays } from "../../document/dates.js";
import type { Cover, IsoDate } from "../../document/types.js";
import type { Report } from "./types.js";

/** A report, placed among the company's others. */
export interface Filing {
  report: Report;
  /** Its place in time, from 0. */
  order: number;
  /** The end of the latest period that it reports. */
  period: IsoDate;
  isPeriodic: boolean;
  isAmendment: boolean;
  /** A periodic report or a release. Other forms, such as proxy statements, never replace their figures. */
  reportsResults: boolean;
}

const PERIODIC = /^(?:10-?[KQ]|20-F|40-F)/;
const RELEASE = /^(?:[68]-K|EX-99|$)/;
/** How long after its period a filing usually comes. */
const USUAL_DAYS = { release: 25, periodic: 45, amendment: 120 };

const isPeriodic = ({ form }: Cover): boolean => PERIODIC.test(form ?? "");
const isAmendment = ({ form }: Cover): boolean => form?.endsWith("/A") ?? false;

export function periodOf({ cover, figures }: Report): IsoDate {
  if (isPeriodic(cover) && cover.period) return cover.period;
  // A release's guidance is for periods that have not ended.
  const ends = figures.flatMap(({ periodEnd, months }) =>
    periodEnd && months && periodEnd <= (cover.filed ?? periodEnd) ? periodEnd : [],
  );
  return ends.sort().at(-1) ?? cover.period ?? cover.filed ?? "1970-01-01";
}

/** Sorts filings in time. For one that does not say when it was filed, it is an estimate, used for order alone. */
export function momentOf(report: Report): string {
  const { cover } = report;
  const kind = isAmendment(cover) ? "amendment" : isPeriodic(cover) ? "periodic" : "release";
  return cover.publicAt ?? `${cover.filed ?? addDays(periodOf(report), USUAL_DAYS[kind])}T23:59:59Z`;
}

export const compareText = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

/** The same whatever order the reports are given in. */
export function inTimeOrder(reports: readonly Report[]): Filing[] {
  const timed = reports.map((report) => ({
    report,
    key: `${momentOf(report)} ${Number(isPeriodic(report.cover))} ${report.id}`,
  }));
  timed.sort((a, b) => compareText(a.key, b.key) || compareText(JSON.stringify(a.report), JSON.stringify(b.report)));
  return timed.map(({ report }, order) => ({
    report,
    order,
    period: periodOf(report),
    isPeriodic: isPeriodic(report.cover),
    isAmendment: isAmendment(report.cover),
    reportsResults: isPeriodic(report.cover) || RELEASE.test(report.cover.form ?? ""),
  }));
}
