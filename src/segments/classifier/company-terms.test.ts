import { expect, test } from "vitest";
import { companyTerms, tableScore } from "./company-terms.js";

const companies = { documents: 9, counts: new Map(Object.entries({ revenue: 9, total: 9, pumps: 4 })) };
const counts = new Map(Object.entries({ revenue: 30, total: 30, pumps: 1, zorvex: 10 }));
const rows = (...labels) => ({ headers: labels.map((label) => ({ axis: "row", label })) });
const terms = companyTerms(counts, companies);

test("a table scores the TF-IDF of its heaviest two adjacent rows", () => {
  const [pumps, zorvex] = [Math.log(10 / 5), (1 + Math.log(10)) * Math.log(10)];
  expect(tableScore(rows("Revenue", "Pumps", "Zorvex", "Total"), terms)).toBeCloseTo(pumps + zorvex, 12);
  expect(tableScore(rows("Pumps", "Total", "Zorvex"), terms)).toBeCloseTo(zorvex, 12);
});

test("a table of words that every company uses scores nothing", () => {
  expect(tableScore(rows("Revenue", "Total revenue"), terms)).toBe(0);
});
