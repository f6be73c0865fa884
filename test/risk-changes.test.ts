import { expect, test } from "vitest";
import { annualReport, LAST_YEAR, THIS_YEAR } from "./support/annual-reports.js";
import { objects, tenkay } from "./support/command.js";

test("changes are listed against the workspace's previous 10-K, with a redline", () => {
  const [earlier, later] = [annualReport(LAST_YEAR, 2022), annualReport(THIS_YEAR, 2023)];
  tenkay("add", earlier, later);
  const { stdout } = tenkay("risk", "changes", later, "--redline");
  expect(stdout).toContain("1 new, 1 dropped, 1 reworded, 1 moved, 3 unchanged");
  expect(stdout).toContain("add [-$2.5-] {+$4.5+} million");
  const run = tenkay("risk", "changes", "resinworks", "--as-of", "2023-12-31");
  expect([run.status, run.stderr]).toEqual([1, expect.stringContaining("no earlier 10-K")]);
  const [reversed] = objects(tenkay("risk", "changes", earlier, "--baseline", later, "--json"));
  expect(reversed.warnings).toEqual(["the baseline is the later filing"]);
});
