import type { Span } from "../document/types.js";
import { ModelError } from "../models/errors.js";
import type { Coalition } from "../shapley/types.js";

export interface Phrase {
  text: string;
  /** What stands in its place when it is absent. */
  baseline: string;
  /** In the text as it was given. */
  span: Span;
}

export interface Phrasing {
  phrases: Phrase[];
  /** The text, with each phrase or its baseline. */
  textOf(coalition: Coalition): string;
}

const BRACED = /\\[{}|]|\{((?:\\[{}|]|[^{}|])*)(?:\|((?:\\[{}|]|[^{}|])*))?\}|[{}]/g;
const WORD =
  /(?:(?<![\p{L}\p{N}])[-−+](?=[$€£¥]?\d))?[$€£¥]?[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:[.,'’&/-][\p{L}\p{N}\p{M}]+)*%?/gu;

const unescaped = (text: string): string => text.replace(/\\([{}|])/g, "$1");

function bracedPhrases(template: string): Phrase[] {
  return [...template.matchAll(BRACED)].flatMap(({ 0: whole, 1: text, 2: baseline = "", index }) => {
    if (whole.startsWith("\\")) return [];
    if (text === undefined) {
      const remedy =
        "write each phrase as {text|baseline}, with one bar at most, and a brace or bar of the text as \\{, \\} or \\|";
      throw new ModelError("input", `the ${whole} at character ${index + 1} is not part of a phrase; ${remedy}`);
    }
    return { text: unescaped(text), baseline: unescaped(baseline), span: [index, index + whole.length] };
  });
}

function words(text: string): Phrase[] {
  return [...text.matchAll(WORD)].map(({ 0: word, index }) => ({
    text: word,
    baseline: "",
    span: [index, index + word.length],
  }));
}

/** Each `{text|baseline}` is a phrase. With no braces, each word is one, against nothing. */
export function phrasingOf(template: string): Phrasing {
  const braced = bracedPhrases(template);
  const phrases = braced.length > 0 ? braced : words(template);
  if (phrases.length === 0) throw new ModelError("input", "the text has no words to explain; give some");
  const between = [0, ...phrases.map(({ span }) => span[1])].map((from, index) =>
    unescaped(template.slice(from, phrases[index]?.span[0])),
  );

  function textOf(coalition: Coalition): string {
    let text = between[0] as string;
    for (const [index, phrase] of phrases.entries()) {
      const [chosen, after] = [coalition[index] ? phrase.text : phrase.baseline, between[index + 1] as string];
      // A model would read the gap that a missing phrase leaves as a token of its own.
      const leavesGap = chosen.trim() === "";
      text = leavesGap && /^[\s.,;:!?)]/.test(after) ? text.trimEnd() + after : text + chosen + after;
    }
    return text.trim();
  }
  return { phrases, textOf };
}
