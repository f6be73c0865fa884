import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { annualReport, LAST_YEAR, THIS_YEAR } from "./support/annual-reports.js";
import { objects, tenkay } from "./support/command.js";
import { emptyFolder } from "./support/folders.js";
import { fileOf, plantedRows } from "./support/forecasts.js";
import { tiny } from "./support/models.js";

test("train, evaluate and predict, and the forecaster as a risk scorer", () => {
  const [out, name] = [emptyFolder(), "<b>vol"];
  const rows = plantedRows(150).map(({ target, date, ...row }) => ({ ...row, filed: date, [name]: target }));
  const [earlier, later] = [fileOf(rows.slice(0, 120)), fileOf(rows.slice(125))];
  const options = [
    "--model",
    tiny("bert"),
    "--pooling",
    "mean",
    "--chunk-tokens",
    "32",
    "--rates",
    "0.01",
    "--walk-forward",
  ];
  const trained = tenkay(
    "forecast",
    "train",
    earlier,
    "--out",
    out,
    "--target",
    name,
    "--columns",
    "date=filed",
    ...options,
  );
  expect(trained.stdout).toMatch(/Method +2016 +2017 +2018 +Average\n[\s\S]*The text helps.*flatters/);
  expect(trained.stderr).toContain("the encoder's training data has no known end");
  const report = readFileSync(join(out, "report.html"), "utf8");
  expect([report.match(/<svg/g).length, report.includes(name), report.includes("NaN")]).toEqual([2, false, false]);

  const [{ targets }] = objects(tenkay("forecast", "evaluate", out, later, "--json"));
  expect(targets[0].comparisons).toMatchObject([{ period: "test", rows: 25, text: { helps: true } }]);

  const unlabelled = fileOf([
    { id: "a", text: rows[140].text, previous: rows[140].previous },
    { id: "b", text: "" },
  ]);
  const run = tenkay("forecast", "predict", out, unlabelled, "--json");
  const [{ id, prediction, interval, chunks }] = objects(run);
  expect([id, run.status, run.stderr]).toEqual(["a", 1, expect.stringContaining("error: b: there is no text")]);
  expect(Math.abs(prediction - rows[140][name])).toBeLessThan(0.5);
  expect([interval[0] < prediction, chunks[0].span[0], chunks.at(-1).span[1]]).toEqual([
    true,
    0,
    rows[140].text.length,
  ]);

  const filing = annualReport(THIS_YEAR, 2023);
  const [ofFiling] = objects(tenkay("forecast", "predict", out, filing, "--item", "1a", "--previous", "-1", "--json"));
  expect(readFileSync(filing, "utf8").slice(...ofFiling.chunks[0].span)).toMatch(/^Business Risks/);
  expect(tenkay("forecast", "predict", out, filing).stdout).toMatch(/90% interval[\s\S]*Passage +Shapley +Attention/);

  const losing = annualReport({ ...LAST_YEAR, "Other Risks": [`We may lose.|${"loss ".repeat(30)}.`] }, 2023);
  const [change] = objects(
    tenkay("risk", "explain", losing, "--baseline", annualReport(LAST_YEAR, 2022), "--forecaster", out, "--json"),
  );
  expect(change.attributions.map(({ value }) => Math.sign(value))).toEqual([0, 0, 0, 1]);
  expect(change.scorer.kind).toBe("forecast");
});
