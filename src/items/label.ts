import type { FormPart } from "./types.js";

/** The start of a line such as "Part II, Items 7 and 7A." */
export interface Label {
  /** Each way to read the first number, likeliest first: "1(a)" is Item 1A or a clause of Item 1. */
  readings: Reading[];
  /** False for a number with no "Item" before it. */
  worded: boolean;
  part: FormPart | null;
}

export interface Reading {
  ids: string[];
  /** Where the title starts. */
  end: number;
  /** The reading holds only if the title agrees. */
  needsTitle: boolean;
}

const PARTS: Record<string, FormPart> = { I: "I", II: "II", III: "III", IV: "IV", 1: "I", 2: "II", 3: "III", 4: "IV" };
const PART = /^p ?a ?r ?t\s*(iv|i{1,3}|[1-4])(?![a-z\d])[\s.,:|–—-]*/i;
const PART_TITLE = /^\(?(?:(?:financial|other)\s+information)?(?:\s*\(unaudited\))?[\s.,:|)–—-]*/i;
const ITEM_WORD = /i ?t ?e ?m(?: ?s)?[\s.:#–—-]{0,3}(?:(?:no\.?|number)\s*)?/iy;
const DECIMAL = /(\d) ?\. ?(0 ?\d)(?!\d)/y;
const WHOLE = /\d{1,2}(?!\d|\.\d)|[Il](?=[A-C]?[\s.:])/y;
const LETTER = /(\.? ?\(|[.-]? |[.-]|)([a-d])(\)|(?![a-z]))?/iy;
/** "(T)" marks the temporary Item of 2007 to 2010. */
const CLAUSES = /\.?(?: ?\((?:[a-z]|\d)\)|T\b){0,4}/iy;
const JOINER = /\.?\s*(,\s*and|,|and|&|through|thru|to|[-–/])\s*(?:items?\s*)?(?=\d)/iy;
const PUNCTUATION = /[\s.:|,–—‒―−-]*/y;
const MOST_COMBINED = 8;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

function skip(pattern: RegExp, text: string, at: number): number {
  return at + (matchAt(pattern, text, at)?.[0].length ?? 0);
}

/** A line that opens with a Part, and where the Part's own title ends. */
export function readPart(text: string): { part: FormPart; end: number } | null {
  const match = PART.exec(text);
  const part = PARTS[match?.[1]?.toUpperCase() ?? ""];
  if (!match || !part) return null;
  const length = match[0].length;
  return { part, end: length + (PART_TITLE.exec(text.slice(length, length + 60))?.[0].length ?? 0) };
}

function readNumber(text: string, at: number): Reading[] {
  const reading = (id: string, end: number, needsTitle = false): Reading => ({
    ids: [id],
    end: skip(CLAUSES, text, end),
    needsTitle,
  });
  const decimal = matchAt(DECIMAL, text, at);
  if (decimal) return [reading(decimal[0].replaceAll(" ", ""), at + decimal[0].length)];
  const whole = matchAt(WHOLE, text, at)?.[0];
  if (!whole) return [];
  const number = String(Number(whole) || 1);
  const end = at + whole.length;
  const [printed, gap, letter] = matchAt(LETTER, text, end) ?? [];
  if (!printed || !letter) return [reading(number, end)];
  const isAttached = gap === "" && !/[a-z]/i.test(text.charAt(end + 1));
  const lettered = reading(number + letter.toUpperCase(), end + printed.length, !isAttached);
  return isAttached ? [lettered] : [lettered, reading(number, end)];
}

/** Takes in the further numbers of "Items 1 and 2" or "Items 10 through 14". */
function withFurtherNumbers(text: string, first: Reading): Reading {
  const ids = [...first.ids];
  let { end } = first;
  for (let joiner = matchAt(JOINER, text, end); joiner && ids.length < MOST_COMBINED; ) {
    const next = readNumber(text, end + joiner[0].length).find((reading) => !reading.needsTitle);
    const [id] = next?.ids ?? [];
    const last = Number.parseFloat(ids.at(-1) ?? "");
    // "Item 16 - 10-K Summary" joins nothing.
    if (!next || !id || Number.parseFloat(id) < last || /^-[KQ]/.test(text.slice(next.end, next.end + 2))) break;
    if (/^(?:t|[-–])/i.test(joiner[1] ?? "") && Number.isInteger(last)) {
      for (let between = last + 1; between < Math.min(Number.parseInt(id, 10), last + MOST_COMBINED); between++) {
        ids.push(String(between));
      }
    }
    ids.push(id);
    end = next.end;
    joiner = matchAt(JOINER, text, end);
  }
  return { ids: [...new Set(ids)], end: skip(PUNCTUATION, text, end), needsTitle: first.needsTitle };
}

export function readLabel(text: string): Label | null {
  const part = readPart(text);
  const start = part?.end ?? 0;
  const afterWord = skip(ITEM_WORD, text, start);
  const worded = afterWord > start;
  if (!worded && !/\d/.test(text.charAt(start))) return null;
  const readings = readNumber(text, afterWord).map((reading) => withFurtherNumbers(text, reading));
  return readings.length > 0 ? { readings, worded, part: part?.part ?? null } : null;
}
