import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DETECTOR_NAMES } from "../src/classify/novelty/names.js";
import { jsonLines } from "../src/rows/write-json-lines.js";
import { objects, tenkay } from "./support/command.js";
import { emptyFolder, fileWith } from "./support/folders.js";
import { tiny } from "./support/models.js";
import { pageRows, wordsOfKind } from "./support/pages.js";
import { pagesIn, pdfBytes, pdfWith } from "./support/pdfs.js";

const QUICK = [
  "--model",
  tiny("bert"),
  ..."--learning-rate 0.003 --batch-size 8 --epochs 6 --patience 6 --threads 1".split(" "),
];
const drawKinds = (kinds, seed) => (pdf) => {
  for (const [page, kind] of kinds.entries())
    (page > 0 ? pdf.addPage() : pdf).text(wordsOfKind(kind, `${seed} ${page}`).join(" "));
};

// With the default encoder, which it downloads.
test.runIf(process.env.CI)(
  "from a folder for each class to runs of a mixed PDF, a review and new training rows",
  async () => {
    const [folder, model, parts] = [emptyFolder(), emptyFolder(), emptyFolder()];
    for (const kind of ["results", "risks", "figures"]) {
      mkdirSync(join(folder, kind));
      for (let file = 0; file < 5; file++)
        fileWith(await pdfBytes(drawKinds(Array(10).fill(kind), file)), `${file}.pdf`, join(folder, kind));
    }
    expect(tenkay("classify", "train", folder, "--out", model, "--epochs", "3").stdout).toMatch(/Silhouette/);

    const mixed = await pdfWith(drawKinds(["results", "results", "letters", "risks", "risks", "risks"], 0));
    const locked = await pdfWith(drawKinds(["risks"], 0), { userPassword: "secret" });
    const predicted = tenkay("classify", "predict", model, locked, mixed, "--queue", "--json");
    expect([predicted.status, predicted.stderr]).toEqual([1, expect.stringMatching(/made.pdf: the PDF is encrypted/)]);
    const pages = objects(predicted);
    expect(pages.map(({ page, unfamiliar }) => [page, unfamiliar])).toEqual(
      [1, 2, 3, 4, 5, 6].map((page) => [page, page === 3]),
    );
    expect(pages[0].nearest[0]).toMatchObject({
      id: expect.stringMatching(/^results\/\d.pdf#page=\d+$/),
      label: "results",
    });

    const runs = objects(tenkay("classify", "predict", model, mixed, "--split", parts, "--json"));
    expect(runs.map(({ label, pages }) => [label, ...pages])).toEqual([
      ["results", 1, 2],
      [null, 3, 3],
      ["risks", 4, 6],
    ]);
    expect(readdirSync(parts)).toEqual(["made.1-2.results.pdf", "made.3-3.unfamiliar.pdf", "made.4-6.risks.pdf"]);
    const wordsIn = async (path) => (await pagesIn(path)).map(({ words }) => words);
    expect(await wordsIn(runs[2].written)).toEqual((await wordsIn(mixed)).slice(3));

    const [strangest] = objects(tenkay("classify", "queue", "--json"));
    expect(strangest).toMatchObject({ id: pages[2].queued, page: 3, unfamiliar: true });
    tenkay("classify", "relabel", strangest.id, "Letters");
    tenkay("classify", "relabel", pages[0].queued, "RISKS");
    tenkay("classify", "predict", model, mixed, "--queue");
    const rows = tenkay("classify", "rows");
    expect(objects(rows).map(({ id, label, words }) => [id, label, words])).toEqual([
      ["made.pdf#page=3", "Letters", wordsOfKind("letters", "0 2")],
      ["made.pdf#page=1", "risks", wordsOfKind("results", "0 0")],
    ]);
    tenkay(
      "classify",
      "train",
      folder,
      fileWith(rows.stdout, "rows.jsonl"),
      "--out",
      model,
      "--overwrite",
      ...QUICK,
      "--max-steps",
      "1",
    );
    expect(Object.values(JSON.parse(readFileSync(join(model, "config.json"), "utf8")).id2label)).toContain("Letters");
  },
);

test("evaluate gives the table of 15 detectors over seeds, for unseen rows and a class held out, and a report", () => {
  const hostile = "<script>risks</script>";
  const rows = fileWith(
    jsonLines(pageRows().map((row) => ({ ...row, label: row.label === "risks" ? hostile : row.label }))),
    "rows.jsonl",
  );
  const [model, report] = [emptyFolder(), join(emptyFolder(), "report.html")];
  tenkay("classify", "train", rows, "--out", model, ...QUICK, "--epochs", "2", "--mask-trials", "3");
  const [evaluation] = objects(
    tenkay(
      "classify",
      "evaluate",
      model,
      rows,
      "--hold-out",
      hostile,
      "--seeds",
      "2",
      "--report",
      report,
      "--threads",
      "1",
      "--json",
    ),
  );
  expect(evaluation).toMatchObject({ rows: 30, unseen: { rows: 40 }, detector: "mahalanobis" });
  const { findings } = evaluation;
  expect(findings.map(({ heldOut, familiar, unfamiliar, seeds }) => [heldOut, familiar, unfamiliar, seeds])).toEqual([
    [null, 30, 40, 2],
    [hostile, 20, 30, 2],
  ]);
  expect(findings[1].detectors.map(({ detector }) => detector)).toEqual(DETECTOR_NAMES);
  expect(findings[1].detectors[0].auroc.deviation).toBeGreaterThan(0);
  // The first seed's classifier is the saved one, so the table has the very scores that it predicts.
  const predictions = objects(tenkay("classify", "predict", model, rows, "--json")).filter(({ id }) =>
    id.startsWith("letters"),
  );
  const { scores } = findings[0].detectors.find(({ detector }) => detector === "mahalanobis");
  expect(scores.unfamiliar).toEqual(predictions.map(({ novelty }) => expect.closeTo(novelty, 3)));

  const page = readFileSync(report, "utf8");
  expect(page.match(/<svg /g)).toHaveLength(5);
  expect(page).toMatch(/&lt;script&gt;risks&lt;\/script&gt; held out.*Masking moved the AUROC of knn/s);
  expect(page).not.toMatch(/<script|NaN/);
});
