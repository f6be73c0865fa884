import { expect, test } from "vitest";
import { unitOf } from "./units.js";

const unitFor = (...figures) =>
  unitOf({
    currency: "USD",
    rows: [{ cells: figures.map(([printed, value]) => ({ value, sources: [{ printed, value }] })) }],
  });

test("amounts are shown in the commonest printed scale, to the usual digit or any finer that they have", () => {
  const unit = unitFor([226.3, 226_300_000], [14.1, -14_100_000], [525, 525_000], [0, 0]);
  expect(unit.name).toBe("USD millions");
  expect([1_226_300_000, -14_000_000, 525_000].map(unit.show)).toEqual(["1,226.3", "(14.0)", "0.525"]);
  expect(unit.write(226_345_678)).toBe("226.345678");
});

test.each([
  ["1,234.5", 1_234_500_000],
  ["$ (8.2)", -8_200_000],
  ["−4.1", -4_100_000],
  [".5", 500_000],
  ["0", 0],
  ["", null],
  ["-", null],
  ["12,5", null],
  ["(-3)", null],
  ["1e3", null],
])("%j is read as %j", (text, value) => {
  expect(unitFor([1, 1_000_000]).read(text)).toBe(value);
});
