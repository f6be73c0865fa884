import { isNumber, isYear } from "../text/chunks.js";
import { type Line, type Phrase, textOf } from "./lines.js";

const SCALE_WORD = / (?:[mb]illion|bps|ppts?|pts)$|\^$/;

/** A phrase as plain text would print it: without superscripts, scale words or typographic dashes. */
export function plainText({ tokens, text }: Phrase): string {
  const level = textOf(tokens.filter(({ style }) => !style.raised)) || text;
  const bare = level.replace(/[–—−]/g, "-").replace(SCALE_WORD, "");
  return isNumber({ text: bare }) ? bare : level;
}

export function amountsIn({ phrases }: Line): Phrase[] {
  return phrases.filter((phrase, index) => {
    const text = plainText(phrase);
    if (phrase.tokens.every(({ style }) => style.raised)) return false;
    return (index > 0 || text.startsWith("$")) && isNumber({ text }) && !isYear({ text });
  });
}
