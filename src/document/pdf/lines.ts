import { isNumber } from "../text/chunks.js";
import { extentOf, quantile } from "./geometry.js";
import type { Extent, Rule, Token } from "./types.js";

/** Words that stand a space apart: a line of prose, or of one cell. */
export interface Phrase extends Extent {
  text: string;
  /** Each is `spaced` if a space parts it from the one before. */
  tokens: Token[];
}

export interface Line extends Extent {
  baseline: number;
  /** Of most of its text, in points. */
  size: number;
  phrases: Phrase[];
}

// Distances are in ems.
/** A wider gap parts two words. */
export const WORD_GAP = 0.14;
const PHRASE_GAP = 0.62;
const NUMBER_GAP = 0.4;
export const WIDEST_JUSTIFIED_GAP = 1.5;
const BASELINE_SLACK = 0.3;
const HIGHEST_SUPERSCRIPT = 0.65;
const LEADER = /^[.…·]{3,}$|(?<=\S)\.{4,}$/;
const NOTE_MARK = /^(?:\(\w{1,2}\),?)+$|^\*+$/;
export const CURRENCY = /^\(?[$£€¥]$/;

export const textOf = (tokens: readonly Token[]): string =>
  tokens.map(({ text, spaced }, index) => (spaced && index > 0 ? ` ${text}` : text)).join("");

export const phraseOf = (tokens: Token[]): Phrase => ({ ...extentOf(tokens), text: textOf(tokens), tokens });

export const tokensIn = ({ phrases }: Line): Token[] => phrases.flatMap(({ tokens }) => tokens);

/** Cuts lines into groups, each of which opens at a line that does not `follow` the one above. */
export function groupLines(lines: readonly Line[], follows: (above: Line, line: Line) => boolean): Line[][] {
  const groups: Line[][] = [];
  lines.forEach((line, index) => {
    const above = lines[index - 1];
    if (above && follows(above, line)) groups.at(-1)?.push(line);
    else groups.push([line]);
  });
  return groups;
}

function sizeOf(tokens: readonly Token[]): number {
  const sizes = tokens.flatMap(({ text, style }) => Array<number>(Math.min(text.length, 8)).fill(style.size));
  return quantile(sizes, 0.7) ?? 1;
}

interface Level {
  baseline: number;
  size: number;
  tokens: Token[];
}

function levelsOf(tokens: readonly Token[]): Level[] {
  const groups: Token[][] = [];
  for (const token of tokens.toSorted((a, b) => a.baseline - b.baseline)) {
    const first = groups.at(-1)?.[0];
    const slack = BASELINE_SLACK * Math.min(token.style.size, first?.style.size ?? 0);
    if (first && token.baseline - first.baseline <= slack) groups.at(-1)?.push(token);
    else groups.push([token]);
  }
  return groups.map((group) => {
    const baselines = group.map(({ baseline }) => baseline);
    return { baseline: quantile(baselines, 0.5) as number, size: sizeOf(group), tokens: group };
  });
}

/** Moves superscripts and subscripts, which have baselines of their own, to the line whose words they touch. */
function adoptScripts(levels: readonly Level[]): void {
  levels.forEach((level, index) => {
    const hosts = [levels[index + 1], levels[index + 2], levels[index - 1]].flatMap((host) => host ?? []);
    level.tokens = level.tokens
      .sort((a, b) => a.left - b.left)
      .filter((token) => {
        const host = hosts.find(({ baseline, size, tokens }) => {
          const rise = (baseline - token.baseline) / size;
          if (token.style.size > 0.9 * size || rise > HIGHEST_SUPERSCRIPT || rise < -BASELINE_SLACK) return false;
          const reach = NOTE_MARK.test(token.text) ? Infinity : size / 2;
          return tokens.some(({ left, right }) => token.left - right < reach && left - token.right < reach);
        });
        host?.tokens.push(token);
        return !host;
      });
  });
}

/** Drops dot leaders, and the second printing with which some programs imitate bold. */
function legible(tokens: readonly Token[]): Token[] {
  return tokens.flatMap((token, index) => {
    const { text, left, right } = token;
    const [before, after] = [tokens[index - 1], tokens[index + 1]];
    if (before?.text === text && left - before.left < (right - left) / (3 * text.length)) return [];
    if (text === "." && (before?.text === "." || after?.text === ".")) return [];
    const kept = text.replace(LEADER, "");
    if (kept === text) return token;
    return kept === ""
      ? []
      : { ...token, text: kept, right: Math.min(right, left + kept.length * token.style.size * 0.5) };
  });
}

function phrasesOf({ tokens: unsorted, baseline, size }: Level): Phrase[] {
  const tokens = legible(unsorted.sort((a, b) => a.left - b.left));
  const gaps = tokens.map(({ left }, index) => (left - (tokens[index - 1]?.right ?? -Infinity)) / size);
  // Justified prose widens every space alike.
  const spaces = gaps.filter((gap, index) => gap < WIDEST_JUSTIFIED_GAP && /^[a-z]/.test(tokens[index]?.text ?? ""));
  const widest = Math.max(PHRASE_GAP, spaces.length >= 3 ? 1.5 * (quantile(spaces, 0.5) as number) : 0);
  const groups: Token[][] = [];
  tokens.forEach((token, index) => {
    const [gap, before] = [gaps[index] as number, tokens[index - 1]];
    const raised = token.style.size < 0.9 * size && baseline - token.baseline > 0.15 * size;
    const follows = before !== undefined && isNumber(before) && !raised;
    const isSign = CURRENCY.test(token.text) && !/^\p{L}/u.test(tokens[index + 1]?.text ?? "");
    const opensCell = follows && (isSign ? gap > 0 : isNumber(token) && gap > NUMBER_GAP);
    if (gap > widest || (opensCell && widest === PHRASE_GAP)) groups.push([]);
    const spaced = gap > WORD_GAP || (token.spaced && gap > WORD_GAP / 3) || groups.at(-1)?.length === 0;
    groups.at(-1)?.push({ ...token, spaced, style: raised ? { ...token.style, raised } : token.style });
  });
  return groups.map(phraseOf);
}

/** A rule that goes beyond the words above it is a border. */
function underline({ phrases, baseline, size, left, right }: Line, rules: readonly Rule[]): void {
  for (const rule of rules) {
    if (rule.y < baseline - 0.5 || rule.y > baseline + size / 4 || rule.left < left - 2 || rule.right > right + 4)
      continue;
    for (const token of phrases.flatMap(({ tokens }) => tokens)) {
      const middle = (token.left + token.right) / 2;
      if (middle > rule.left && middle < rule.right) token.style = { ...token.style, underline: true };
    }
  }
}

/** From top to bottom, right across the tokens given. */
export function linesOf(tokens: readonly Token[], rules: readonly Rule[]): Line[] {
  const levels = levelsOf(tokens);
  adoptScripts(levels);
  return levels.flatMap((level) => {
    const phrases = phrasesOf(level);
    const line = { ...extentOf(phrases), baseline: level.baseline, size: level.size, phrases };
    underline(line, rules);
    return phrases.length > 0 ? line : [];
  });
}
