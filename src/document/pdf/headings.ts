import { groupBy } from "../../collections.js";
import { MONTH_NAME } from "../dates.js";
import { amountsIn } from "./figures.js";
import { centreOf, extentOf, overlap } from "./geometry.js";
import { type Line, type Phrase, phraseOf } from "./lines.js";
import { pitchOf, runOn } from "./paragraphs.js";
import type { Extent, Rule, Token } from "./types.js";

/** A cell's words, and the part of the table's width that it stands for. */
export interface Placed {
  phrase: Phrase;
  reach: Extent;
}

/** The lines of one heading, top first. */
interface Stack extends Extent {
  phrases: Phrase[];
  top: Line;
  bottom: Line;
}

interface Setting {
  rules: readonly Rule[];
  slots: readonly Extent[];
  /** Where the labels end. */
  figuresLeft: number;
}

// In ems.
const DEEPEST_BORDER = 0.9;
const WIDEST_SPACE = 0.36;
const WIDEST_PITCH = 1.5;
const ALIGNMENT_SLACK = 0.4;
/** How far a heading may be from the centre of its columns, as a share of one column's width. */
const CENTRE_SLACK = 0.3;
const PERIOD = new RegExp(
  `\\b(?:ended|ending|months|weeks|quarters?|years?|as of|(?:19|20)\\d\\d|${MONTH_NAME}\\.? \\d+)\\b`,
  "i",
);

/** The width that each column of figures takes. Figures are set to the right, so it begins where the last one ends. */
export function slotsOf(body: readonly Line[]): Extent[] {
  const slots: Extent[] = [];
  for (const line of body) {
    for (const amount of amountsIn(line)) {
      const next = line.phrases[line.phrases.indexOf(amount) + 1];
      slots.push(extentOf(next && /^[)%]+$/.test(next.text) ? [amount, next] : [amount]));
    }
  }
  const merged: Extent[] = [];
  for (const slot of slots.sort((a, b) => a.left - b.left)) {
    const last = merged.at(-1);
    if (last && slot.left < last.right) last.right = Math.max(last.right, slot.right);
    else merged.push(slot);
  }
  return merged.map(({ left, right }, index) => ({
    left: merged[index - 1]?.right ?? Math.min(left, 2 * right - (merged[1]?.right ?? right)),
    right,
  }));
}

function bordersUnder({ baseline, size }: Line, rules: readonly Rule[]): Rule[] {
  return rules.filter(({ y }) => y >= baseline && y <= baseline + DEEPEST_BORDER * size);
}

/** Headings that stand hardly more than a space apart are told apart by the break in the border beneath them. */
function splitAtBorders(phrase: Phrase, borders: readonly Rule[]): Phrase[] {
  const groups: Token[][] = [];
  let last: Rule | undefined;
  for (const token of phrase.tokens) {
    const border = borders.find((rule) => overlap(rule, token) > (token.right - token.left) / 2);
    const gap = token.left - (groups.at(-1)?.at(-1)?.right ?? 0);
    if (groups.length === 0 || (gap > WIDEST_SPACE * token.style.size && border && last && overlap(border, last) < 0))
      groups.push([]);
    groups.at(-1)?.push(token);
    last = border ?? last;
  }
  return groups.map(phraseOf);
}

/** Whether a phrase is the next line of a heading, and not one of several headings under it. */
function continues(stack: Stack, phrase: Phrase, line: Line, { rules, figuresLeft }: Setting): boolean {
  const above = stack.phrases.at(-1) as Phrase;
  const { bottom } = stack;
  const offsets = [above.left - phrase.left, above.right - phrase.right, centreOf(above) - centreOf(phrase)];
  if (pitchOf(bottom, line) > WIDEST_PITCH || offsets.every((by) => Math.abs(by) > ALIGNMENT_SLACK * line.size))
    return false;
  if (line.phrases.some((other) => other !== phrase && overlap(other, above) > 0)) return false;
  if (rules.some((rule) => rule.y >= bottom.baseline && rule.y < line.baseline && overlap(rule, above) > 0))
    return false;
  // A period that is centred over three columns stands right above the middle one.
  const countFrom = ({ phrases }: Line): number => phrases.filter(({ right }) => right > figuresLeft).length;
  return !PERIOD.test(above.text) || countFrom(line) <= countFrom(bottom);
}

function stacksOf(lines: readonly Line[], setting: Setting): Stack[] {
  const stacks: Stack[] = [];
  for (const whole of lines) {
    const borders = bordersUnder(whole, setting.rules);
    const line = { ...whole, phrases: whole.phrases.flatMap((phrase) => splitAtBorders(phrase, borders)) };
    for (const phrase of line.phrases) {
      const above = stacks.findLast((stack) => stack.bottom !== line && overlap(stack, phrase) > 0);
      if (above && continues(above, phrase, line, setting))
        Object.assign(above, extentOf([above, phrase]), { phrases: [...above.phrases, phrase], bottom: line });
      else stacks.push({ ...extentOf([phrase]), phrases: [phrase], top: line, bottom: line });
    }
  }
  return stacks;
}

/** The widest run of free columns over which a heading is centred. */
function centredRun(heading: Extent, slots: readonly Extent[], taken: readonly Extent[]): Extent | undefined {
  const isFree = (slot: Extent): boolean =>
    taken.every((other) => overlap(other, slot) < Math.min(other.right - other.left, slot.right - slot.left) / 2);
  let best: Extent | undefined;
  for (const [from, { left }] of slots.entries()) {
    for (let to = from; slots[to] && isFree(slots[to] as Extent); to++) {
      const run = { left, right: (slots[to] as Extent).right };
      const width = run.right - run.left;
      const isCentred = Math.abs(centreOf(run) - centreOf(heading)) < (CENTRE_SLACK * width) / (to - from + 1);
      if (to > from && isCentred && width > (best ? best.right - best.left : 0)) best = run;
    }
  }
  return best;
}

const isUnder = (lower: Stack, upper: Stack): boolean => lower.top.baseline > upper.bottom.baseline;

/**
 * A PDF does not say which columns a heading spans. It spans what its own border does or, failing that, the columns
 * that it is centred over. `taken` is what the headings beside it span.
 */
function reachOf(
  stack: Stack,
  isGroup: boolean,
  taken: readonly Extent[],
  { rules, slots, figuresLeft }: Setting,
): Extent {
  const { size } = stack.bottom;
  const border = extentOf(bordersUnder(stack.bottom, rules).filter((rule) => overlap(rule, stack) > 0));
  const isOwn =
    border.left > figuresLeft - 3 * size &&
    // An underline covers only the words, and says nothing of columns.
    border.right - border.left > stack.right - stack.left + 2 &&
    taken.every((other) => overlap(border, other) <= 1);
  // Even with no headings under it, it can head an amount and its percentage.
  const within = isGroup ? slots : slots.filter((slot) => overlap(slot, stack) > size / 2);
  const run = isOwn ? border : centredRun(stack, within, taken);
  if (run) return extentOf([stack, run]);
  // A narrow heading in the middle of a wide column stops short of the figures.
  const column = slots.find(({ left, right }) => left < centreOf(stack) && centreOf(stack) < right);
  const widened = { left: stack.left, right: Math.max(stack.right, column?.right ?? 0) };
  return taken.some((other) => overlap(other, widened) > 0) ? stack : widened;
}

/** Lines of headings as rows of cells, each heading whole and above the ones that it spans. */
export function headingRows(lines: readonly Line[], slots: readonly Extent[], rules: readonly Rule[]): Placed[][] {
  const setting = { rules, slots, figuresLeft: extentOf(slots).left };
  const stacks = stacksOf(lines, setting).sort((a, b) => b.bottom.baseline - a.bottom.baseline || a.left - b.left);
  const reaches = new Map<Stack, Extent>();
  const reach = (stack: Stack): Extent => reaches.get(stack) ?? stack;
  const rows: Stack[][] = [];
  for (const peers of groupBy(stacks, ({ bottom }) => bottom).values()) {
    for (const stack of peers) {
      const own = extentOf([stack, ...slots.filter((slot) => overlap(slot, stack) > stack.bottom.size)]);
      const isGroup =
        stack.right > setting.figuresLeft && stacks.some((other) => isUnder(other, stack) && overlap(other, own) > 0);
      const beside = stacks.filter((other) => other !== stack && !isUnder(other, stack) && !isUnder(stack, other));
      reaches.set(stack, reachOf(stack, isGroup, beside.map(reach), setting));
    }
    const isCovered = (other: Stack): boolean => peers.some((stack) => overlap(reach(other), reach(stack)) > 1);
    const level = rows.findLastIndex((row) => row.some(isCovered)) + 1;
    rows[level] = [...(rows[level] ?? []), ...peers].sort((a, b) => a.left - b.left);
  }
  const placed = (stack: Stack): Placed => ({
    phrase: phraseOf(runOn(stack.phrases.map(({ tokens }) => tokens))),
    reach: reach(stack),
  });
  return rows.reverse().map((row) => row.map(placed));
}
