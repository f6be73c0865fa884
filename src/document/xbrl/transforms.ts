const SMALL_NUMBERS = (
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen " +
  "seventeen eighteen nineteen"
).split(" ");
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const WORD_VALUES = new Map([
  ...SMALL_NUMBERS.map((word, value) => [word, value] as const),
  ...TENS.map((word, index) => [word, 20 + 10 * index] as const),
  ...["no", "none", "nil", "and"].map((word) => [word, 0] as const),
]);
const GROUPS = new Map(
  ["thousand", "million", "billion", "trillion"].map((word, index) => [word, 1000 ** (index + 1)]),
);

function numberInWords(text: string): string {
  let total = 0;
  let group = 0;
  for (const word of text.toLowerCase().match(/[a-z]+/g) ?? [""]) {
    const size = GROUPS.get(word);
    if (size) [total, group] = [total + group * size, 0];
    else if (word === "hundred") group *= 100;
    else group += WORD_VALUES.get(word) ?? Number.NaN;
  }
  return String(total + group);
}

const dotDecimal = (text: string): string => text.replace(/[,\s']/g, "");
const commaDecimal = (text: string): string => text.replace(/[.\s']/g, "").replace(",", ".");
const zero = (): string => "0";

/** By local name without hyphens, which covers every edition of the transformation registry. */
const TRANSFORMS = new Map<string, (text: string) => string>([
  ["", (text) => text],
  ["numdotdecimal", dotDecimal],
  ["numcommadot", dotDecimal],
  ["numspacedot", dotDecimal],
  ["numcommadecimal", commaDecimal],
  ["numdotcomma", commaDecimal],
  ["numspacecomma", commaDecimal],
  ["numcomma", commaDecimal],
  ["fixedzero", zero],
  ["zerodash", zero],
  ["numdash", zero],
  ["numwordsen", numberInWords],
]);

/** A fact's unsigned value, or null if its format is unknown or its text does not fit the format. */
export function factMagnitude(text: string, format: string, scale: number): number | null {
  const decimal = TRANSFORMS.get(format.replaceAll("-", ""))?.(text.trim());
  // Scaling in decimal keeps 1.1 billion exact.
  return decimal && /^(?:\d+(?:\.\d*)?|\.\d+)$/.test(decimal) ? Number(`${decimal}e${scale}`) : null;
}
