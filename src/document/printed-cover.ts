import { findDate } from "./dates.js";
import { passagesOf } from "./passage.js";
import type { Block, Cover, IsoDate } from "./types.js";

const COVER_BLOCKS = 90;
const COVER_LINES = 200;
const LINE_LENGTH = 300;
const NAME_LENGTH = 80;
/** How far from its caption a date can stand, in characters. */
const DATE_REACH = 80;

const FORM_NAME = "f ?o ?r ?m\\s*(10 ?[-–—‑]? ?[KQ](?:[- ]?SB|405|T)?|8 ?[-–—‑]? ?K)(?![a-z]{2})(\\s*/\\s*A\\b|A\\b)?";
/** On a line of its own. A release that mentions a form goes on in lower case. */
const FORM_LINE = new RegExp(
  `^(?:(?:annual|quarterly|current) report on )?${FORM_NAME}(?![.,;]| (?:for|and|filed|with|or)\\b)`,
  "im",
);
const FORM_ANYWHERE = new RegExp(`\\b${FORM_NAME}`, "i");
const REPORT_KIND = /\b(annual|quarterly|current)\s+report\s+(?:pursuant\s+to|under)\s+section\s+13/i;
const FORM_OF_KIND: Record<string, string> = { annual: "10-K", quarterly: "10-Q", current: "8-K" };
const AMENDMENT = /^\(?amendment no\.? ?\d+\)?(?: to)?$/im;

const PERIOD_CAPTIONS = [
  /(?:year|period|quarter|weeks|months)\s+end(?:ed|ing)/i,
  /transition\s+period\s+from[\s\S]{0,40}?\bto\b/i,
];
const EVENT_CAPTIONS = [/earliest\s+event(?:\s+reported)?/i, /date\s+of\s+report/i];

const NAME_CAPTION =
  /\(?\s*\b(?:exact\s+name\s+of|name\s+of\s+(?:the\s+)?(?:registrant|small\s+business|issuer|company))\b/i;
const FILE_NUMBER = /commission file (?:number|no)/i;
const LEGAL_ENDING =
  /\b(?:inc|incorporated|corp|corporation|company|companies|co|ltd|limited|plc|l\.?l\.?c|l\.?p|n\.?v|s\.?a|trust|bancorp|group|holdings|fund|partners(?:hip)?)\.?$/i;
const BOILERPLATE =
  /commission|file n|exchange act|section 1|employer|incorporation|registrant|reporting company|growth company|shell company|washington, d|transition period|^\(|^or$|^an? /i;

interface CoverLine {
  text: string;
  size: number;
}

function coverLines(blocks: readonly Block[]): CoverLine[] {
  return blocks
    .slice(0, COVER_BLOCKS)
    .flatMap(passagesOf)
    .flatMap(({ text, runs }) =>
      text
        .split("\n", COVER_LINES)
        .map((line) => ({ text: line.slice(0, LINE_LENGTH), size: runs[0]?.style.size ?? 0 })),
    )
    .filter(({ text }) => /[a-z\d]/i.test(text))
    .slice(0, COVER_LINES);
}

function formIn(text: string): string | null {
  const kind = REPORT_KIND.exec(text);
  const match = FORM_LINE.exec(text) ?? (kind && FORM_ANYWHERE.exec(text.slice(0, kind.index + DATE_REACH)));
  const name = match?.[1]
    ?.toUpperCase()
    .replace(/[^\dA-Z]/g, "")
    .replace(/^\d+/, "$&-");
  const form = name ?? FORM_OF_KIND[kind?.[1]?.toLowerCase() ?? ""];
  return form ? form + (match?.[2] || AMENDMENT.test(text) ? "/A" : "") : null;
}

/** A date follows its caption, except that an 8-K may print the caption beneath it. */
function periodIn(text: string, form: string): IsoDate | null {
  const isEvent = form.startsWith("8-K");
  for (const caption of isEvent ? EVENT_CAPTIONS : PERIOD_CAPTIONS) {
    const match = caption.exec(text);
    if (!match) continue;
    const end = match.index + match[0].length;
    const above = text.slice(Math.max(0, match.index - DATE_REACH), match.index);
    const date = findDate(text.slice(end, end + DATE_REACH)) ?? (isEvent ? findDate(above) : null);
    if (date) return date;
  }
  return null;
}

/** The name above or beside its caption or, on a cover without the caption, the largest line that looks like one. */
function companyIn(lines: readonly CoverLine[]): string | null {
  const isName = (text: string): boolean => /[a-z]/i.test(text) && !BOILERPLATE.test(text) && !findDate(text);
  const at = lines.findIndex(({ text }) => NAME_CAPTION.test(text));
  const beside = lines[at]?.text.split(NAME_CAPTION)[0]?.trim() ?? "";
  const captioned = [beside, lines[at - 1]?.text ?? ""].find(isName);
  const named = lines.filter(({ text }) => text.length < NAME_LENGTH && LEGAL_ENDING.test(text) && isName(text));
  const fileNumberAt = lines.findIndex(({ text }) => FILE_NUMBER.test(text));
  const belowFileNumber =
    fileNumberAt < 0 ? [] : lines.slice(fileNumberAt + 1, fileNumberAt + 2).filter(({ text }) => isName(text));
  return captioned ?? [...named, ...belowFileNumber].sort((a, b) => b.size - a.size)[0]?.text ?? null;
}

export function readPrintedCover(blocks: readonly Block[]): Partial<Cover> {
  const lines = coverLines(blocks);
  const text = lines.map((line) => line.text).join("\n");
  const form = formIn(text);
  return form ? { form, company: companyIn(lines), period: periodIn(text, form) } : {};
}
