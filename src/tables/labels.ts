import { cleanLabel } from "./marks.js";
import { memoize } from "./memoize.js";
import { isPeriodText } from "./periods/period-phrases.js";
import { withoutScaleNote } from "./scales/scale-notes.js";

/** A label less its scale note and "(unaudited)". It is empty if the label held nothing else. */
export const stripScaleNote: (text: string) => string = memoize(withoutScaleNote);

/** Whether a label holds nothing but a note of scale or "(unaudited)". */
export const isOnlyNote = (text: string): boolean => stripScaleNote(text) === "";

/** Whether a label is only a period or part of one, such as "Three Months Ended", "Q1 FY25" or "2024 (in millions)". */
export const isPeriodLabel: (text: string) => boolean = memoize((text) =>
  isPeriodText(stripScaleNote(cleanLabel(text))),
);

const CHANGE =
  /\b(?:vs?\.?|versus|compared (?:to|with)|variance|var|growth|chg|inc(?:r|rease)?\.?\s?[/(]+\s?\(?dec\w*|dec(?:rease)?\s?[/(]+\s?\(?inc\w*|fav\w*\.?\s?[/(]+\s?\(?unf\w*|better\s?[/(]+\s?\(?worse|b\/\(?w|y\/y|q\/q|yoy|qoq|(?:year|quarter)[\s-]over[\s-](?:year|quarter))\b|\bchange(?:$|\s(?:from|due|excl|ex\b|in (?:constant|local|us|dollars|%|\$)|[($%\d]))|^(?:%\s?)?(?:increase|decrease|difference)$|∆|Δ/i;

/** Whether a column's heading says that it compares two periods. */
export function isChangeLabel(text: string): boolean {
  return CHANGE.test(text);
}

export function isTotalLabel(text: string): boolean {
  return /^(?:sub-?|grand )?totals?\b|\b(?:sub-?)?total$/i.test(text);
}

/** Whether a label breaks off in mid-phrase, so that it must go on in the next line. */
export function breaksOff(text: string): boolean {
  return (
    /(?:[,&/]|[a-z]-|\b(?:and|or|of|to|in|on|for|from|by|with|at|the|before|after|per|under|due|attributable))$/i.test(
      text.slice(-16),
    ) || text.lastIndexOf("(") > text.lastIndexOf(")")
  );
}

/** Joins the labels of a header path. */
export const PATH_ARROW = " → ";
