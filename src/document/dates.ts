import type { IsoDate } from "./types.js";

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const DAY_MS = 86_400_000;

/** A regular expression's source for a month's name, whole or shortened. Use it with the `i` flag. */
export const MONTH_NAME =
  "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])";

const DATE_SPELLINGS = [
  `\\b(?<month>${MONTH_NAME})\\.?\\s*(?<day>\\d{1,2})(?:st|nd|rd|th)?[\\s,]+(?<year>\\d{4})`,
  `\\b(?<day>\\d{1,2})(?:st|nd|rd|th)?[\\s-]*(?<month>${MONTH_NAME})[\\s,.-]*(?<year>\\d{4})`,
  "\\b(?<month>\\d{1,2})[/-](?<day>\\d{1,2})[/-](?<year>\\d{4})",
  "\\b(?<year>\\d{4})-(?<month>\\d\\d)-(?<day>\\d\\d)",
].map((spelling) => new RegExp(spelling, "i"));

/** 1 to 12, from a month's name. */
export function monthNumber(name: string): number {
  return MONTHS.indexOf(name.slice(0, 3).toLowerCase()) + 1;
}

/** Null if there is no such day. */
export function isoDate(year: number, month: number, day: number): IsoDate | null {
  const date = new Date(Date.UTC(year, month - 1, day));
  if (date.getUTCMonth() !== month - 1 || date.getUTCFullYear() !== year) return null;
  return `${year}-${String(month).padStart(2, "0")}-${String(day).padStart(2, "0")}`;
}

export function daysBetween(from: IsoDate, to: IsoDate): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS;
}

export function addDays(date: IsoDate, days: number): IsoDate {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

/** The first whole date in a text. Dates in figures are read month first, as US filings write them. */
export function findDate(text: string): IsoDate | null {
  const matches = DATE_SPELLINGS.map((spelling) => spelling.exec(text)).filter((match) => match !== null);
  const first = matches.sort((a, b) => a.index - b.index)[0];
  if (!first?.groups) return null;
  const { year = "", month = "", day = "" } = first.groups;
  return isoDate(Number(year), Number(month) || monthNumber(month), Number(day));
}

/** The date in New York at an instant. */
export function newYorkDate(instant: number): IsoDate {
  return new Intl.DateTimeFormat("en-CA", { timeZone: "America/New_York" }).format(instant);
}

/** The instant, in UTC, at which New York's clocks showed `time` (`hh:mm:ss`) on `date`. */
export function newYorkInstant(date: IsoDate, time: string): string {
  const clockAsUtc = Date.parse(`${date}T${time}Z`);
  const zone = new Intl.DateTimeFormat("en-US", { timeZone: "America/New_York", timeZoneName: "shortOffset" });
  // Clocks change at 2 am on a Sunday, when EDGAR is closed, so the offset at noon holds all day.
  const hoursBehind = Number(/GMT-(\d+)/.exec(zone.format(Date.parse(`${date}T17:00:00Z`)))?.[1]);
  return new Date(clockAsUtc + hoursBehind * 3_600_000).toISOString().replace(".000", "");
}
