const WORD = /[a-z][a-z\d]*/g;
const FILLER = new Set(["and", "the", "of", "total", "net", "segment", "segments"]);
const TRAILING_FILLER = new Set(["business", "group", "division", "region", "reportable", "operating"]);

/** Lower-case words. Numbers are left out, and "U.S." is one word. */
export function wordsOf(text: string): string[] {
  return text.toLowerCase().replaceAll("u.s", "us").replaceAll("u.k", "uk").match(WORD) ?? [];
}

/** Those words with one space between, for patterns to match. */
export function plainWords(text: string): string {
  return wordsOf(text).join(" ");
}

/** The words that tell one name from another: "Total Power & Water Segment" has `power` and `water`. */
export function nameWords(name: string): string[] {
  return wordsOf(name).filter((word) => !FILLER.has(word));
}

/** The same for every spelling of a name in a filing. */
export function nameKey(name: string): string {
  const words = nameWords(name.replace(/(?<=\w) \(["“]?[A-Z&\d]{2,8}["”]?\)/, ""));
  while (words.length > 1 && TRAILING_FILLER.has(words.at(-1) ?? "")) words.pop();
  return words.join(" ");
}

/** "us-gaap:OperatingIncomeLoss" as "Operating Income Loss", and "AsiaPacificMember" as "Asia Pacific". */
export function spellOut(xbrlName: string): string {
  return xbrlName.replace(/^[^:]*:|Member$/g, "").replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, " ");
}
