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
/** A regular expression's source for a currency's name, as a note of scale gives it. */
export const CURRENCY_NAME = `(?:dollars|euros?|yen|pounds|francs|renminbi|yuan|reais|pesos|rupees|shekels|nis|won|kron[eo]r|rand|${CODES}|(?:us)?[$€£])(?![a-z])`;
const SIGN = new RegExp(`(?<![A-Za-z])${CURRENCY_SIGN}(?![A-Z]{2})`);

const CODES_BY_NAME: [RegExp, string][] = [
  [/\b(?:canadian|cdn\.?) (?:dollars|\$)/i, "CAD"],
  [/\baustralian dollars/i, "AUD"],
  [/\beuros?\b/i, "EUR"],
  [/\b(?:pounds sterling|british pounds)/i, "GBP"],
  [/\byen\b/i, "JPY"],
  [/\bswiss francs/i, "CHF"],
  [/\b(?:renminbi|yuan)\b/i, "CNY"],
  [/\bhong kong dollars/i, "HKD"],
  [/\bsingapore dollars/i, "SGD"],
  [/\b(?:new taiwan|nt) dollars/i, "TWD"],
  [/\bnew zealand dollars/i, "NZD"],
  [/\bmexican pesos/i, "MXN"],
  [/\breais\b/i, "BRL"],
  [/\b(?:shekels|nis)\b/i, "ILS"],
  [/\bindian rupees/i, "INR"],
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
