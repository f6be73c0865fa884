/** What the words of a paragraph say about its role, whatever its type. */

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join("|"), "i");

/** In characters. */
const LONGEST_LABEL = 200;
/** A phrase with a full stop and no known verb is a sentence from this many words on. */
const SENTENCE_WORDS = 7;

/** Symbol fonts print their bullets as letters. */
export const BULLET: RegExp = /^(?:[^\p{L}\p{N}\s"“‘'($[]|[oŸØüln](?=\s))\s*/u;
export const NUMBER: RegExp =
  /^(?:\(?(?:\d{1,2}|[A-Za-z]|[ivx]{2,4}|[IVX]{2,4})\)|(?:\d{1,2}|[A-Za-z]|[IVX]{2,4})\.(?=\s))\s*/;

const VERB =
  /\b(?:may|might|could|can|cannot|will|would|must|should|is|are|was|were|has|have|had|do|does|faces?|depends?|rel(?:y|ies)|we|exposes|makes|affects?|presents|poses|creates|involves)\b/i;
const FULL_STOP = /[.!?]["”’)]{0,2}$/;
const UNFINISHED =
  /(?:[,&-]|\b(?:and|or|of|to|the|an|our|its|in|on|for|with|by|from|that|which|as|at|may|could|would|not|be))$/i;

const RISKS_OF =
  /^(?:[\w-]+ ){0,2}(?:risks?|factors)(?: factors| and uncertainties)? (?:(?:that )?(?:relat|pertain|appl)\w+ to|(?:specific|particular|unique|common) to|associated with|regarding|concerning|affecting|arising|inherent|involving)\b/i;
const ENDS_IN_RISKS = /\brisk(?:s| factors)(?: and uncertainties)?[.:]?$/i;
const GENERAL = /^(?:general|other|additional) risk/i;
const SUMMARY =
  /^(?:summary|(?:\w+ ){0,3}risks?(?: factors?)?\W{1,3}(?:summary|highlights)|(?:summary|overview|index) (?:of |to )?(?:\w+ ){0,3}risks?\b.{0,60})[.:]?$/i;
const SECTION_TITLE =
  /^(?:item\s*1\s*a\W*)?(?:(?:certain |detailed |discussion of )?risk factors|risks and uncertainties|introduction|overview|(?:\w+ ){0,3}factors (?:that|which) (?:may|could) affect\b.{0,80})?[.:]?$/i;
const DISCLAIMER = /forward[\s-]*looking|^cautionary (?:statement|note)|safe harbor/i;

export const NO_ANSWER: RegExp = anyOf(
  "^\\W?(?:none|n/a|inapplicable|reserved)\\W*$",
  "\\bnot (?:applicable|required)\\b|\\bomitted\\b|\\bsmaller reporting compan",
);
export const NO_CHANGE: RegExp = anyOf(
  "\\b(?:no|not(?: \\w+){0,3} any) (?:\\w+ ){0,3}(?:changes?|updates?)\\b",
  "\\bnot (?:materially changed|changed materially)|\\bremains? (?:\\w+ )?unchanged",
);
export const CITES_REPORT: RegExp = /\b10-[KQ]\b|\bannual report\b|\bitem \d|\bprospectus\b|\bby reference\b/i;
export const PROMISES_MORE: RegExp =
  /\b(?:except|other than)\b[^.]{0,80}\b(?:below|follow)|\bas follows\b|\bthe following\b/i;

const PREAMBLE = anyOf(
  "\\bcarefully\\b|\\bshould (?:also )?(?:be )?(?:consider|read|review)|\\bnot the only\\b|forward[\\s-]looking",
  "\\b(?:described|discussed|set (?:forth|out)|listed|identified|considered|outlined|summarized) below\\b|\\bbelow (?:is|are|we)\\b",
  "\\bfollowing (?:\\w+ ){0,2}(?:risks?|factors|discussion|section)\\b|^the following\\b|\\brisk factors\\b|\\bthis section\\b",
  "\\b(?:investing|an investment) in\\b.{0,80}\\b(?:risks?|speculative)\\b|\\bnot (?:presently|currently) known\\b|\\bthese risks\\b",
);
const BACK_REFERENCE = anyOf(
  "^(?:in addition|additionally|further(?:more)?|moreover|also|accordingly|as a result,|as such|consequently|therefore|thus|however)\\b",
  "^(?:for (?:example|instance|more|a|additional|further)|finally|similarly|likewise|in particular|see|refer|please|such|this|these|those)\\b",
  "\\b(?:the foregoing|(?:any|all|each|one|more|some|either|none) of (?:these|those|the above)|(?:described|discussed|noted|listed) above)\\b",
);

export const unmarked = (text: string): string => text.replace(BULLET, "").replace(NUMBER, "");
export const hasFullStop = (text: string): boolean => FULL_STOP.test(text.slice(-3));
export const isUnfinished = (text: string): boolean => UNFINISHED.test(text.slice(-12));
export const isCapitals = (text: string): boolean => !/[a-z]{2}/.test(text) && /[A-Z]{3}/.test(text);

/** A caption that says something, where a label only names a topic. */
export function isStatement(text: string): boolean {
  if (text.length > LONGEST_LABEL) return true;
  const words = unmarked(text);
  // The verb of "Risks Related to Markets in Which We Operate" is not the main one.
  const main =
    /^(?:risks?|factors)\b/i.test(words) && !hasFullStop(words) ? words.replace(/\b(?:we|that|which)\b.*/i, "") : words;
  if (VERB.test(main)) return true;
  if (RISKS_OF.test(words)) return false;
  return /\b[Uu]s\b/.test(main) || (hasFullStop(words) && words.split(" ").length >= SENTENCE_WORDS);
}

/** "Risks Related to Our Business" and the catch-all that follows such headings. */
export const isBroadCategory = (text: string): boolean => RISKS_OF.test(unmarked(text)) || GENERAL.test(unmarked(text));

export function isCategory(text: string): boolean {
  return !isStatement(text) && !isSignpost(text) && (isBroadCategory(text) || ENDS_IN_RISKS.test(text));
}

export const isSummaryTitle = (text: string): boolean => SUMMARY.test(text) && !isStatement(text);
export const isSectionTitle = (text: string): boolean => SECTION_TITLE.test(text);

/** A label of the Item itself or of its legal notices, which is neither a category nor a risk. */
export function isSignpost(text: string): boolean {
  return isSectionTitle(text) || isSummaryTitle(text) || (DISCLAIMER.test(text) && !isStatement(text));
}

/** Whether a paragraph speaks of the risk factors, as an introduction does, and not of a risk. */
export const isPreamble = (text: string): boolean => PREAMBLE.test(text);

/** Whether a sentence leans on what came before it. */
export const refersBack = (text: string): boolean => BACK_REFERENCE.test(text);
