import { CURRENCY_NAME, CURRENCY_SIGN, currencyOfNote } from "../numbers/currencies.js";

/** What a note such as "(in millions, except per share amounts)" declares. Scales are powers of ten. */
export interface ScaleNote {
  money: number | null;
  /** Null where the note says nothing that applies to share counts. */
  shares: number | null;
  /** Of other counts. 0 where the note is about money alone, and null where it may or may not cover them. */
  counts: number | null;
  currency: string | null;
  /** Where its first scale stands in the text. */
  from: number;
  to: number;
}

const POWERS: Record<string, number> = { t: 3, k: 3, "0": 3, m: 6, b: 9 };
const HINT =
  /illion|thous|\([mb]il|\(m[mn]\)|000|whole|actual|in (?:u\.s\. )?dollars|(?:[$€£]|usd|eur|gbp|chf|rmb|cad) ?(?:in )?[mbk]|[mk][$€]|in (?:m[mn]|mil|bn)/i;
const WORD = "(?:thousand|million|billion)";
const CLIPPED = "(?:m[mn]s?|[mb]ill?s?|mio|bn|thous)";
const ZEROS = "['’]?000(?:,000)?['’]?s?";
const OF_MONEY = `of\\s+(?:\\S+\\s+){0,2}(?:${CURRENCY_NAME}|shares)`;
const SCALE = new RegExp(
  [
    `\\bin\\s+(?:${CURRENCY_SIGN}\\s?)?(?:${WORD}s?|${ZEROS}|1,000['’]?s|${CLIPPED}(?=\\.?\\s*(?:$|[),;]|except)))(?![\\w,]\\w|\\w)`,
    `(?<!\\d[.,]?\\s?|(?<!audited)[.,]\\s?|\\b(?:of|and|to|for|by|from|with|serves?|many|several)\\s)\\b${WORD}s(?=\\s*(?:$|[),;:]|except|omitted|${OF_MONEY}))`,
    `${CURRENCY_SIGN}\\s?(?:in\\s)?(?:${WORD}s?|${CLIPPED}|[mbk]|${ZEROS}|x\\s?1,?000)(?!\\.?\\w)`,
    `(?<=\\()(?:${WORD}|${ZEROS}|[mb]il|m[mn]|(?:mm?|k)[$€])(?=\\.?\\))`,
    "(?<![\\d,.])000['’]?s(?:\\s+omitted)?|(?<![\\d,.])000\\s+omitted",
    "(?:\\bin\\s+|(?<=\\())(?:whole|actual)\\s+(?:u\\.s\\.\\s+)?(?:dollars|amounts|numbers|shares)|(?<=\\()in\\s+(?:u\\.s\\.\\s+)?dollars(?=\\))|\\bin\\s+actuals\\b",
  ].join("|"),
  "gi",
);
/** "In millions of homes" is prose. */
const COUNTS_OTHER_THINGS = new RegExp(`^\\s+(?!${OF_MONEY}|of\\s+(?:\\S+\\s+){0,2}units)of\\s`, "i");
/** Things that a note can scale apart from money, as in "(dollars in millions, tons in thousands)". */
const COUNTED =
  /\b(?:tons|tonnes|barrels|gallons|ounces|cases|[kmg]whs?|volumes?|carloads|vehicles|subscribers|customers|members|accounts|users|square feet)(?: and \w+)?\s*$/i;
const EXCEPTS_COUNTS =
  /\b(?:operating|statistic|metric|volume|tons|customer|subscriber|member|home|number of (?!\w* ?shares))/i;
const CLAUSE_END = /\)|(?<!\bU\.?S)\.\s[A-Z]/;
const PER_SHARE = /per[\s-]+(?:\w+\s+){0,2}?(?:share|unit)s?/gi;
const SHARES = /\b(?:shares?|units|options)\b/i;
const MONEY = /dollar|\$|(?<!share )amounts|euro/i;
/** How far before a scale its subject is looked for, and how far after it its exceptions. */
const CLAUSE_REACH = 90;

function powerOf(scale: string): number {
  if (/whole|actual|dollars/i.test(scale)) return 0;
  if (scale.includes("000,000")) return 6;
  const word = /thous|[mb]il|[mb]io|000|(?:m[mn]s?|bn|[mbk])(?=[$€]?$)/i.exec(scale)?.[0] ?? "";
  return POWERS[word.charAt(0).toLowerCase()] ?? 0;
}

const namesShares = (text: string): boolean => SHARES.test(text.replace(PER_SHARE, ""));

/** The first declaration of scale in a text. An amount in prose, such as "$5 billion", declares nothing. */
export function findScaleNote(text: string): ScaleNote | null {
  if (!HINT.test(text)) return null;
  let note: ScaleNote | null = null;
  let sharesStated = false;
  SCALE.lastIndex = 0;
  for (let match = SCALE.exec(text); match; match = SCALE.exec(text)) {
    const { 0: scale, index } = match;
    const end = index + scale.length;
    if (note && index - note.to > 2 * CLAUSE_REACH) break;
    const after = text.slice(end, end + CLAUSE_REACH).split(CLAUSE_END, 1)[0] ?? "";
    if (COUNTS_OTHER_THINGS.test(after)) continue;
    const before = text.slice(Math.max(note?.to ?? 0, index - CLAUSE_REACH), index);
    const subject: string = note ? before : before.slice(before.lastIndexOf("(") + 1);
    const power = powerOf(scale);
    const ofShares = namesShares(`${subject} ${scale}`) || /^\s+of\s+shares/i.test(after);
    const onlyShares = ofShares && !MONEY.test(subject + scale) && (!!note || subject.length < CLAUSE_REACH / 2);
    const currency = currencyOfNote(subject + scale + after);
    note ??= { money: null, shares: null, counts: null, currency, from: index, to: end };
    const exceptions = after.split(/except|excluding|other than/i)[1] ?? "";
    const ofMoney = currencyOfNote(subject + scale + after.slice(0, after.length - exceptions.length)) !== null;
    if (COUNTED.test(subject)) {
      note.counts = power;
      if (!MONEY.test(subject + scale) && !ofShares) continue;
    }
    if (ofMoney || power === 0 || EXCEPTS_COUNTS.test(exceptions.replace(/per \w+/gi, ""))) note.counts ??= 0;
    if (!onlyShares) note.money ??= power;
    if (ofShares && (onlyShares || !sharesStated)) {
      note.shares = power;
      sharesStated = true;
    } else if (!sharesStated) {
      note.shares ??= namesShares(exceptions) ? 0 : power;
    }
  }
  return note;
}

const MAY_SCALE_COUNT = /illion|thousand|000|[mb]io |bn|mm[s)]/i;
const COUNT_SCALE = new RegExp(
  [
    `\\((?:in )?(${WORD}|000)['’]?s? (?:of )?(?!(?:\\S+ ){0,2}(?:${CURRENCY_NAME}|shares|except|and|unless|unaudited|omitted)|of)[a-z][a-z -]{1,25}\\)`,
    `\\((?:units(?! in)|vehicles|tons|tonnes|barrels|gallons|cases|[kmg]whs?),? (?:in )?(${WORD}|bn|mm|000)['’]?s?\\)`,
    `\\b(${WORD}|[mb]io|bn) (?:units|tons|tonnes)$`,
  ].join("|"),
  "i",
);

/** The power of ten in a label that counts things other than money and shares, such as "Volume (million tons)". */
export function findCountScale(label: string): number | null {
  const word = MAY_SCALE_COUNT.test(label) ? COUNT_SCALE.exec(label)?.slice(1).find(Boolean) : undefined;
  return word ? powerOf(word) : null;
}

const NOTE_WORDS =
  /\b(?:in|all|and|are|of|the|u\.?s\.?|usd|dollars?|euros?|amounts?|tabular|table|figures?|numbers?|shares?|units?|stated|expressed|presented|unaudited|audited|shown|reported|notes?|omitted|data)\b|[^a-z\d]/gi;
const EXCEPTIONS = /\b(?:except|unless|excluding)\b[^)]*/i;
const PARENTHESES = /\([^()]*\)/g;
const UNAUDITED = /[([]\s*(?:un)?audited\s*[)\]]|^(?:un)?audited$|[,-–—]\s*unaudited$/gi;

/** A label less its scale note and "(unaudited)". It is empty if the label held nothing else. */
export function withoutScaleNote(text: string): string {
  let rest = /audited/i.test(text) ? text.replace(UNAUDITED, "").trim() : text;
  if (!findScaleNote(rest))
    return /^\((?:see )?notes?(?: \w+)?\)$|^\(?(?:except|unless)\b|^per share (?:data|amounts)\)$/i.test(rest)
      ? ""
      : rest;
  rest = rest.replace(PARENTHESES, (group) => (findScaleNote(group) ? "" : group));
  if (findScaleNote(rest)) {
    rest = rest.replace(SCALE, "").replace(EXCEPTIONS, "");
    if (rest.replace(NOTE_WORDS, "") === "") return "";
  }
  return rest.replace(/\s+/g, " ").replace(/^[\s,;/]+|[\s,;/–—-]+$/g, "");
}
