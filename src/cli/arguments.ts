import { type Command, InvalidArgumentError } from "commander";
import { findDate } from "../document/dates.js";

export function parseDate(text: string): string {
  const date = /^\d{4}-\d\d-\d\d$/.test(text) ? findDate(text) : null;
  if (!date) throw new InvalidArgumentError("Give a date as YYYY-MM-DD.");
  return date;
}

export function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number, 1 or more.");
  return Number(text);
}

export function parseEncoding(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new InvalidArgumentError("Give a label such as windows-1252 or utf-16le.");
  }
}

export function parseNumber(text: string): number {
  if (text.trim() === "" || !Number.isFinite(Number(text)))
    throw new InvalidArgumentError("Give a number, such as 0.1 or 2e-5.");
  return Number(text);
}

export const parseList = (text: string): string[] => text.split(",").map((entry) => entry.trim());

/** For an option that may be repeated. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** A year stands for its first day. */
export const parseDay = (text: string): string => parseDate(/^\d{4}$/.test(text) ? `${text}-01-01` : text);

/** `a=1,b=2` */
export function parsePairs<Value>(text: string, parse: (value: string) => Value): Record<string, Value> {
  const pairs = parseList(text).map((pair) => pair.split("=").map((part) => part.trim()));
  if (pairs.some((pair) => pair.length !== 2 || pair.includes("")))
    throw new InvalidArgumentError("Give pairs as name=value, with commas between.");
  return Object.fromEntries(pairs.map(([name, value]) => [name, parse(value as string)]));
}

/** `0-8,12` */
export function parseLayers(text: string): number[] {
  return parseList(text).flatMap((range) => {
    const [, first, last = first] = /^(\d{1,3})(?:-(\d{1,3}))?$/.exec(range) ?? [];
    const length = Number(last) - Number(first) + 1;
    if (!(length > 0)) throw new InvalidArgumentError("Give layers such as 0-8 or 0,12. 0 is the embeddings.");
    return Array.from({ length }, (_, offset) => Number(first) + offset);
  });
}

export function addFilingOptions(command: Command): Command {
  return command
    .option("--as-of <date>", "leave out filings that were not public by the end of this day", parseDate)
    .option("--encoding <label>", "the files' encoding (default: what each declares, or UTF-8)", parseEncoding);
}
