const LOCALE = "en-US";
const MINUS = "−";
export const UNKNOWN = "–";

type Maybe = number | null | undefined;

function formatter(options: Intl.NumberFormatOptions): (value: Maybe) => string {
  const format = new Intl.NumberFormat(LOCALE, { signDisplay: "negative", ...options });
  return (value) => (typeof value === "number" ? format.format(value).replace("-", MINUS) : UNKNOWN);
}

const places = (count: number): Intl.NumberFormatOptions => ({
  minimumFractionDigits: count,
  maximumFractionDigits: count,
});

export const inFull = formatter({ maximumFractionDigits: 6 });
export const compact = formatter({ notation: "compact", maximumSignificantDigits: 4 });
export const fourDigits = formatter({ notation: "compact", minimumSignificantDigits: 4, maximumSignificantDigits: 4 });
export const significant = formatter({ minimumSignificantDigits: 3, maximumSignificantDigits: 3 });
export const signedSignificant = formatter({
  minimumSignificantDigits: 2,
  maximumSignificantDigits: 2,
  signDisplay: "exceptZero",
});
export const decimal = formatter(places(2));
export const signed = formatter({ ...places(2), signDisplay: "exceptZero" });
export const signedFine = formatter({ ...places(3), signDisplay: "exceptZero" });
export const percent = formatter({ style: "percent", ...places(1) });
export const wholePercent = formatter({ style: "percent" });
export const signedPercent = formatter({ style: "percent", ...places(1), signDisplay: "exceptZero" });

export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${inFull(count)} ${count === 1 ? noun : plural}`;

const DAY = new Intl.DateTimeFormat(LOCALE, { dateStyle: "medium", timeZone: "UTC" });
const MONTH = new Intl.DateTimeFormat(LOCALE, { month: "short", year: "numeric", timeZone: "UTC" });
const MOMENT = new Intl.DateTimeFormat(LOCALE, { dateStyle: "medium", timeStyle: "short" });

export const day = (date: string | null | undefined): string => (date ? DAY.format(new Date(date)) : UNKNOWN);
export const month = (date: string): string => MONTH.format(new Date(date));
export const moment = (instant: string): string => MOMENT.format(new Date(instant));

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
