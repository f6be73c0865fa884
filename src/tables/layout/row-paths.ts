import { styleShare } from "../../document/passage.js";
import { breaksOff, isOnlyNote, isTotalLabel } from "../labels.js";
import { mendHyphens, withoutColon } from "../marks.js";
import { memoize } from "../memoize.js";
import { scaledValue } from "../numbers/numbers.js";
import { isBalanceLabel } from "../periods/timing.js";
import type { Band } from "./bands.js";
import type { Row, Words } from "./entries.js";

/** A row of numbers with the labels above and beside it. */
export interface LabelledRow {
  row: Row;
  path: string[];
  /** The labels that the path came from, outermost first, after the last note in a row of its own. */
  labels: Words[];
}

interface Line {
  row: Row;
  label: Words | undefined;
  /** Further labels between the first and the numbers. */
  details: Words[];
  indent: number;
  isHeading: boolean;
}

interface Parent {
  line: Line;
  label: Words;
  /** How its rows have been set so far. */
  children: "none" | "heading" | "level" | "indented";
}

/** Indents closer than this, in points, are the same. */
const INDENT_TOLERANCE = 2;
/** What one empty cell before a label counts for, in points. */
const CELL_INDENT = 12;
const CENTRED = -1_000;
const DEEPEST_PATH = 8;
const MOST_DETAILS = 3;
/** How many rows ahead a section's parts and total are looked for. */
const LONGEST_SECTION = 20;
const LONGEST_WRAPPED = 400;
/** A lower-case word, but not a name such as "eCommerce". */
const STARTS_IN_MID_PHRASE = /^\(?[a-z]+\b(?![A-Z-])/;
/** A section named for a measure ends at its total. One named for a segment goes on. */
const MEASURE = /\b(?:revenues?|sales|expenses?|costs?|income|assets|liabilities|equity|earnings|profit|activities)\b/i;
const CHARGE = /\b(?:costs?|expenses?|less|add|plus|adjustments?|amortization|depreciation|tax(?:es)?|provision)\b/i;
/** The share by which rounded parts can miss their sum. */
const ROUNDING = 0.02;
/** A sentence in mid-table starts afresh, whatever its indent. */
const ANNOUNCES_TABLE = /\b(?:is|are|was|were) as follows:?$/;
const DESCRIBES_ROW_ABOVE = /^(?:%|as a (?:%|percent)|percent|of which|growth|year[\s-]over|y\/y|change\b)/i;

function lineOf(row: Row, fixedWidth: boolean): Line {
  const [label, ...others] = row.words;
  const isHeading = row.figures.length === 0;
  const firstFigure = row.figures[0]?.from ?? 0;
  const details = others
    .filter(({ from, text }) => from < firstFigure && /[a-z]{2}|^\d{4}$/i.test(text))
    .slice(0, MOST_DETAILS);
  let indent = label ? label.cell.indent + (fixedWidth ? 0 : label.from * CELL_INDENT) : 0;
  if (isHeading && label?.cell.align === "center") indent = CENTRED;
  return { row, label, details, indent, isHeading };
}

/** Joins each label that is wrapped over several rows into its last row. */
function joinWrapped(lines: readonly Line[]): Line[] {
  const joined: Line[] = [];
  for (const line of lines) {
    const last = joined.at(-1);
    const [upper, lower] = [last?.label, line.label];
    const adjacent =
      last?.isHeading && upper && lower && !upper.text.endsWith(":") && upper.text.length < LONGEST_WRAPPED;
    const continues =
      adjacent && ((breaksOff(upper.text) && !upper.text.endsWith("-")) || STARTS_IN_MID_PHRASE.test(lower.text));
    if (continues && !isOnlyNote(upper.text) && !isOnlyNote(lower.text)) {
      joined[joined.length - 1] = {
        ...line,
        indent: last.indent,
        label: { ...upper, text: mendHyphens(`${upper.text}\n${lower.text}`).replace("\n", " ") },
      };
    } else {
      joined.push(line);
    }
  }
  return joined;
}

function styleOf({ text, cell }: Words): string {
  const shares = (["bold", "italic", "underline"] as const).map((style) => styleShare(cell, style) > 0.5);
  return [...shares, text.endsWith(":"), text === text.toUpperCase()].join();
}

const isBold = ({ cell }: Words): boolean => styleShare(cell, "bold") > 0.5;

const isDeeper = (a: Line, b: Line): boolean => a.indent > b.indent + INDENT_TOLERANCE;

/** Closes the sections that a new heading ends. Headings in consecutive rows nest even at one indent. */
function closeForHeading(parents: Parent[], line: Line, label: Words, next: Line | undefined): void {
  if (ANNOUNCES_TABLE.test(label.text)) parents.length = 0;
  let closed: Parent | undefined;
  for (let top = parents.at(-1); top && !isDeeper(line, top.line); top = parents.at(-1)) {
    const level = top.line.isHeading && !isDeeper(top.line, line);
    if (level && (top.children === "none" || (isBold(top.label) && !isBold(label)))) break;
    if (level && top.children === "heading") {
      // Style says which of the two levels it continues. Failing that, an outer heading is followed by an inner one.
      const style = styleOf(label);
      const likeInner = closed && style === styleOf(closed.label);
      const likeOuter = style === styleOf(top.label);
      if (likeOuter ? likeInner && !next?.isHeading : likeInner || !next?.isHeading) break;
    }
    closed = parents.pop();
  }
}

/** Whether a row of numbers still belongs to a section. A total can be set anywhere, even left of its rows. */
function belongsTo({ line: heading, label, children }: Parent, line: Line, total: boolean): boolean {
  if (!heading.isHeading) return isDeeper(line, heading) && !total;
  if (isDeeper(line, heading) || children === "none") return true;
  if (total && names(line.label?.text ?? "", label.text)) return true;
  return !isDeeper(heading, line) && (total || children !== "indented");
}

function closeForRow(parents: Parent[], line: Line, total: boolean): void {
  for (let top = parents.at(-1); top && !belongsTo(top, line, total); top = parents.at(-1)) parents.pop();
}

/** A label less "total", "net", plurals and punctuation. */
const keyOf = memoize((text) => text.toLowerCase().replace(/\b(?:sub-?)?totals?\b|\bnet\b|s\b|[^a-z]/g, ""));

/** Whether a total is that of a section, as "Total net sales" is of "Net sales:". */
function names(total: string, heading: string): boolean {
  const [totalKey, headingKey] = [keyOf(total), keyOf(heading)];
  return totalKey === "" || (headingKey !== "" && (totalKey.includes(headingKey) || headingKey.includes(totalKey)));
}

/** Whether a section's own total is still to come, so that a total before it is only a subtotal. */
function awaitsTotal({ label }: Parent, ahead: readonly Line[]): boolean {
  const key = keyOf(label.text);
  for (const line of ahead) {
    if (line.isHeading) return false;
    if (line.label && isTotalLabel(line.label.text) && keyOf(line.label.text) === key) return true;
  }
  return false;
}

function closeAfterTotal(parents: Parent[], line: Line, ahead: readonly Line[]): void {
  const key = keyOf(line.label?.text ?? "");
  const top = parents.at(-1);
  if (!top) return;
  const exact = parents.findLastIndex(({ label }) => key !== "" && keyOf(label.text) === key);
  const sums = key === "" || (top.children !== "heading" && MEASURE.test(top.label.text));
  const stillIndented = top.children === "indented" && isDeeper(line, top.line);
  if (exact >= 0) parents.length = exact;
  else if (!stillIndented && sums && !awaitsTotal(top, ahead)) parents.pop();
}

const isPercentRow = ({ row }: Line): boolean => row.figures[0]?.number.suffix === "percent";
const firstValue = ({ row }: Line): number => (row.figures[0] ? scaledValue(row.figures[0].number, 0) : 0);

/** Whether the rows indented under a row add up to it, or could yet where they run on out of sight. */
function addsUp(line: Line, ahead: readonly Line[]): boolean {
  const whole = firstValue(line);
  let sum = 0;
  for (const below of ahead) {
    if (!isDeeper(below, line)) return false;
    if (isDeeper(below, ahead[0] ?? below) || isPercentRow(below)) continue;
    sum += firstValue(below);
    if (below !== ahead[0] && Math.abs(sum - whole) <= ROUNDING * Math.abs(sum)) return true;
  }
  return ahead.length === LONGEST_SECTION - 1 && sum < whole;
}

/** A row of numbers heads the rows indented below it if they are its parts, and not a subtotal or rows set off. */
function headsRows(line: Line, ahead: readonly Line[]): boolean {
  const [next, afterNext] = ahead;
  if (!line.label || !next?.label || isTotalLabel(next.label.text)) return false;
  const [detail] = line.details;
  if (detail && next.label.from >= detail.from) return true;
  if (isBalanceLabel(line.label.text)) return false;
  if (DESCRIBES_ROW_ABOVE.test(next.label.text)) return true;
  if (next.isHeading || !afterNext?.label || isDeeper(afterNext, next) || isDeeper(next, afterNext)) return false;
  if (addsUp(line, ahead)) return true;
  // Percentages do not add up, and a list of parts can be partial. Then only the row's style shows that it is a head.
  const setAsHead = line.label.text.endsWith(":") || (isBold(line.label) && !isBold(next.label));
  return (setAsHead || isPercentRow(line) || isPercentRow(next)) && !CHARGE.test(next.label.text);
}

/** Gives each row of numbers its path, from indentation, section headings and the totals that close them. */
export function labelRows(band: Band, roots: readonly Words[], fixedWidth: boolean): LabelledRow[] {
  const lines = joinWrapped(band.rows.map((row) => lineOf(row, fixedWidth)));
  const labelled: LabelledRow[] = [];
  const parents: Parent[] = [];
  let note: Words | undefined;
  const after = (index: number): Line[] => lines.slice(index + 1, index + LONGEST_SECTION);
  const hasLabels = lines.some((line) => line.label);
  lines.forEach((line, index) => {
    const { row, label } = line;
    if (line.isHeading) {
      if (label && isOnlyNote(label.text)) note = label;
      if (!label || label === note) return;
      closeForHeading(parents, line, label, lines[index + 1]);
      const top = parents.at(-1);
      if (top?.children === "none") top.children = isDeeper(line, top.line) ? "indented" : "heading";
      if (parents.length < DEEPEST_PATH) parents.push({ line, label, children: "none" });
      return;
    }
    const total = !label || isTotalLabel(label.text);
    if (label) closeForRow(parents, line, total);
    else while (parents.at(-1)?.line.isHeading === false) parents.pop();
    const top = parents.at(-1);
    const isFirst = top?.children === "none";
    if (top && isFirst) top.children = isDeeper(line, top.line) && top.line.indent !== CENTRED ? "indented" : "level";
    const labels = [...roots, ...parents.map((parent) => parent.label), ...(label ? [label, ...line.details] : [])];
    const path = labels.map(({ text }) => withoutColon(text));
    if (!label && !isFirst && labelled.length > 0 && hasLabels) path.push("Total");
    labelled.push({ row, path, labels: note ? [note, ...labels] : labels });
    if (total && !isFirst) closeAfterTotal(parents, line, after(index));
    const indentsNext = label && parents.length < DEEPEST_PATH && isDeeper(lines[index + 1] ?? line, line);
    if (indentsNext && headsRows(line, after(index))) {
      parents.push({ line, label, children: "indented" });
    }
  });
  return labelled;
}
