/** A bare dollar sign is read as US dollars, unless the table's note names another dollar. */
const CODES_BY_SIGN: Record<string, string> = {
  $: "USD",
  US$: "USD",
  "U.S.$": "USD",
  C$: "CAD",
  CA$: "CAD",
  CDN$: "CAD",
  A$: "AUD",
  AU$: "AUD",
  HK$: "HKD",
  NT$: "TWD",
  S$: "SGD",
  R$: "BRL",
  "€": "EUR",
  "£": "GBP",
  "¥": "JPY",
  "₹": "INR",
  "₩": "KRW",
  RMB: "CNY",
};
const CODES = "USD|EUR|GBP|JPY|CHF|CAD|AUD|CNY|RMB|INR|KRW|SEK|NOK|DKK|BRL|MXN|HKD";

/** A regular expression's source for a currency's sign or code. */
export const CURRENCY_SIGN = `(?:(?:US|U\\.S\\.|CDN|CA|AU|HK|NT|[CASR])?\\$|[€£¥₹₩]|${CODES})`;
const SIGN = new RegExp(`(?<![A-Za-z])${CURRENCY_SIGN}(?![A-Z]{2})`);

const CODES_BY_NAME: [RegExp, string][] = [
  [/\bcanadian dollars/i, "CAD"],
  [/\baustralian dollars/i, "AUD"],
  [/\beuros?\b/i, "EUR"],
  [/\b(?:pounds sterling|british pounds)/i, "GBP"],
  [/\byen\b/i, "JPY"],
  [/\bswiss francs/i, "CHF"],
  [/\b(?:renminbi|yuan)\b/i, "CNY"],
  [/\bdollars?\b/i, "USD"],
];

/** The ISO 4217 code for the first currency sign in a text. */
export function currencyOfSign(text: string): string | null {
  const sign = text === "$" ? text : SIGN.exec(text)?.[0];
  return sign ? (CODES_BY_SIGN[sign] ?? sign) : null;
}

/** The currency that a note such as "in millions of euros" or "€ millions" names. */
export function currencyOfNote(text: string): string | null {
  return CODES_BY_NAME.find(([name]) => name.test(text))?.[1] ?? currencyOfSign(text);
}
