import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { annualReport, LAST_YEAR, outlineOf, THIS_YEAR } from "../../../test/support/annual-reports.js";
import { objects, tenkay } from "../../../test/support/command.js";
import { emptyFolder } from "../../../test/support/folders.js";
import { shareModelCache } from "../../../test/support/model-cache.js";
import { tiny } from "../../../test/support/models.js";
import { readHeadings } from "./read-headings.js";
import { createUnifier } from "./unifier.js";

const SLOW = { timeout: 300_000 };
const countsIn = (headings) => headings.map(({ factors }) => factors.length);

test("a heading that lies within a unified one moves whole", async () => {
  const { unify } = await createUnifier("bank", { model: tiny("bert") });
  const risks = { "RISKS RELATED TO LIQUIDITY": ["a|b", "c|d"], "Legal Risks": ["e|f"], "Credit risk": ["g|h"] };
  expect(countsIn((await unify(outlineOf(risks))).headings)).toEqual([1, 2, 0, 1, 0, 0]);
});

test.each([["banks"], [["Tax"]], [["Tax", " tax"]], [["Tax", "Law", ""]]])(
  "the headings %j are refused",
  async (choice) => {
    await expect(createUnifier(choice)).rejects.toMatchObject({ code: "input" });
  },
);

test.each([
  ["list.txt", "\ufeff# Mine\r\n1. Tax, and duties: tariffs; audits\r\n\r\n- Other\r\n"],
  ["list.csv", 'Heading;Topics\nTax, and duties;"tariffs; audits"\nOther;\n'],
])("%s is read", async (name, text) => {
  const path = join(emptyFolder(), name);
  writeFileSync(path, text);
  expect(await readHeadings(path)).toEqual([
    { title: "Tax, and duties", topics: ["tariffs", "audits"] },
    { title: "Other", topics: [] },
  ]);
});

test.runIf(process.env.CI)("factors are placed by their titles, and an empty heading gets exactly zero", SLOW, () => {
  shareModelCache();
  const files = [annualReport(LAST_YEAR, 2022), annualReport(THIS_YEAR, 2023)];
  const [{ attributions }] = objects(tenkay("risk", "explain", files[0], "--headings", "general", "--json"));
  expect(countsIn(attributions)).toEqual([1, 1, 1, 0, 2, 1, 0, 0]);
  expect(attributions[3]).toMatchObject({ heading: "People", value: 0, interval: [0, 0] });
  const { stdout } = tenkay("risk", "explain", ...files, "--headings", "Cybersecurity; Debt; Other");
  expect(stdout).toMatch(
    /Heading +RESINWORKS INC 2022 +RESINWORKS INC 2023\n.*\nCybersecurity +0\.\d\d +0\.\d\d\nDebt +0\.\d\d +[5-9]/,
  );
});
