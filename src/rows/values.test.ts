import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { datesOf, numbersOf } from "./values.js";

const cells = (texts, delimiter = ",") => texts.map((text, index) => ({ line: index + 2, text, delimiter }));
const numbers = (...texts) => numbersOf("f.csv", "x", cells(texts));
const dates = (...texts) => datesOf("f.csv", "x", cells(texts));

describe("numbers", () => {
  it.each([
    ["1,234", 1234],
    ["1.234", 1.234],
    ["0,123", 0.123],
    ["1.234,5", 1234.5],
    ["1\u00a0234,5 €", 1234.5],
    ["1'234.5", 1234.5],
    ["$(1,234.50)", -1234.5],
    ["($5)", -5],
    ["-$5", -5],
    ["\u22121.5E-3", -0.0015],
    ["1.1%", 0.011],
    ["(2)%", -0.02],
    [".5", 0.5],
  ])("%s", (text, value) => expect(numbers(text)).toEqual([value]));

  it("may be missing", () => {
    expect(numbers("NA", "N/A", "null", "NaN", "-", "", undefined)).toEqual(Array(7).fill(null));
  });

  it.each(["12abc", "1,23,4", "--1", "(-1)", "0x10", "Infinity", "1e999", "$", "1 2", "2020-01-02"])(
    "are not %s",
    (text) => {
      expect(() => numbers("1", text)).toThrow(`f.csv, line 3, column "x": "${text}" is not a number`);
    },
  );

  it("take their decimal mark from the column, or else from the file", () => {
    expect(numbers("1,234", "1,5")).toEqual([1.234, 1.5]);
    expect(numbersOf("f.csv", "x", cells(["1.234"]), cells(["1,5"]))).toEqual([1234]);
    expect(() => numbers("1.5", "1,5")).toThrow('line 3, column "x": "1,5" is not written like "1.5" on line 2');
    expect(() => numbersOf("f.csv", "x", cells(["1,234"], ";"))).toThrow("may be 1234 or 1.234");
  });

  it("read back what JavaScript and Intl write", () => {
    const anyNumber = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
    fc.assert(fc.property(anyNumber, (value) => numbers(String(value))[0] === value));
    const formats = ["en-US", "de-DE", "fr-FR", "de-CH", "sv-SE"].map(
      (locale) => new Intl.NumberFormat(locale, { minimumFractionDigits: 2 }),
    );
    fc.assert(
      fc.property(
        fc.integer(),
        fc.constantFrom(...formats),
        (cents, format) => numbers(format.format(cents / 100))[0] === cents / 100,
      ),
    );
  });
});

describe("dates", () => {
  it.each([
    "2021-03-04",
    "2021-03-04T23:30:00-05:00",
    "2021-03-04 00:00:00",
    "20210304",
    "2021/3/4",
    "4.3.2021",
    "Mar 04, 2021",
    "Thursday, March 4th, 2021",
    "4-Mar-21",
    "04MAR2021",
  ])("%s", (text) => expect(dates(text, "NA")).toEqual(["2021-03-04", null]));

  it("take their order from the whole column", () => {
    expect(dates("3/4/2021", "3/14/21 4:00 PM")).toEqual(["2021-03-04", "2021-03-14"]);
    expect(dates("3/4/2021", "14/3/2021")).toEqual(["2021-04-03", "2021-03-14"]);
    expect(dates("1/1/1999")).toEqual(["1999-01-01"]);
    expect(() => dates("2021-01-01", "3/4/2021")).toThrow(
      'line 3, column "x": "3/4/2021" may be 2021-03-04 or 2021-04-03',
    );
    expect(() => dates("3/14/2021", "14/3/2021")).toThrow("is not written like");
  });

  it.each(["2021-02-30", "44259", "2021", "13/13/2021", "soon"])("are not %s", (text) => {
    expect(() => dates(text)).toThrow("is not a date");
  });
});
