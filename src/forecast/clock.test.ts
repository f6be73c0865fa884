import fc from "fast-check";
import { expect, test } from "vitest";
import { addDays } from "../document/dates.js";
import { splitByDate, walkForward } from "./clock.js";

const dated = fc
  .array(fc.tuple(fc.nat(2500), fc.nat(400)), { minLength: 1, maxLength: 200, size: "max" })
  .map((rows) =>
    rows
      .sort(([a], [b]) => a - b)
      .map(([day, span]) => ({ date: addDays("2015-01-01", day), targetEnd: addDays("2015-01-01", day + span) })),
  );
const knows = (earlier, later) =>
  earlier.some((row) => later.some(({ date }) => row.targetEnd > date || row.date >= date));

test("no row that is learned from knows the future of a row that is forecast, and no other is dropped", () => {
  fc.assert(
    fc.property(dated, (rows) => {
      for (const { training, validation, known, test } of [
        splitByDate(rows, { testFrom: "2020-01-01" }),
        ...walkForward(rows).values(),
      ]) {
        expect([knows(training, validation), knows(known, test)]).toEqual([false, false]);
        expect(known).toEqual(rows.filter((row) => !knows([row], test)));
        expect([...training, ...validation].filter((row) => !known.includes(row))).toEqual([]);
      }
    }),
  );
});

test("with the overlap kept, every row is used", () => {
  fc.assert(
    fc.property(dated, (rows) => {
      const { training, validation, test } = splitByDate(rows, { testFrom: "2020-01-01", keepOverlap: true });
      expect([...training, ...validation, ...test]).toEqual(rows);
    }),
  );
});
