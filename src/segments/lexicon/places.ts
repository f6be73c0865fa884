import { plainWords } from "./words.js";

const REGIONS =
  "americas?|europe|european|asia|pacific|africa|middle east|emea|apac|apjc?|latam|international|domestic|foreign|" +
  "overseas|rest of (?:the )?world|other countries|other regions|emerging markets|developed markets|us|usa|uk|korea|" +
  "oceania|australasia|caribbean|hong kong";

let countries: Intl.DisplayNames | undefined;

/** From a two-letter ISO code. */
export function countryName(code: string): string | undefined {
  countries ??= new Intl.DisplayNames("en", { type: "region", fallback: "none" });
  return countries.of(code);
}

function countryNames(): string[] {
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  return letters.flatMap((first) => letters.flatMap((second) => countryName(first + second) ?? []));
}

let place: RegExp | undefined;

export function namesPlace(label: string): boolean {
  place ??= new RegExp(`\\b(?:${[REGIONS, ...countryNames().map(plainWords)].join("|")})\\b`);
  return place.test(plainWords(label));
}
