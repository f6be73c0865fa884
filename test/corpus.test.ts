import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { CORPUS, corpusFiles, hasCorpus, splitOf } from "../scripts/corpus.js";
import { readDocument, readItems, readRiskOutline, readSegments } from "../src/index.js";
import { outlineRiskText } from "../src/risk/outline/text.js";
import { jsonLines } from "../src/rows/write-json-lines.js";
import { emptyFolder, fileWith } from "./support/folders.js";
import { factorsOf, plain, spansAreOrdered, wordsOf } from "./support/risks.js";

/** In characters. A shorter Item 1A says that it does not apply, or points elsewhere. */
const REAL_ITEM = 3_000;

/** The corpus with only the held-out companies, on which the docs' figures for tables are measured. */
function heldOutCorpus() {
  const folder = emptyFolder();
  const rows = corpusFiles().filter(({ file }) => /^10-.*\//.test(file) && splitOf(file) === "held-out");
  for (const name of new Set(rows.map(({ file }) => file.split("/")[0])))
    symlinkSync(join(CORPUS, name), join(folder, name), "junction");
  fileWith(jsonLines(rows), "manifest.jsonl", folder);
  return folder;
}

describe.skipIf(!hasCorpus)("real filings", () => {
  test.each([
    ["items", [0.97]],
    ["earnings", [0.98]],
    ["tables", [0.99, 0.93]],
    ["releases", [0.85, 0.95]],
  ])("the independent scorer's %s check reaches %j", (check, floors) => {
    const corpus = check === "tables" ? heldOutCorpus() : CORPUS;
    const { stdout } = spawnSync(
      "python3",
      [join(CORPUS, "../checks/score"), check, "--corpus", corpus, "--command", "node dist/cli/main.js"],
      { encoding: "utf8" },
    );
    const shares = Array.from(stdout.matchAll(/([\d.]+) of \d+ \(target/g), (match) => Number(match[1]));
    expect(shares.map((share, index) => Math.min(share, floors[index]))).toEqual(floors);
  });

  describe("each read once", () => {
    const [wrongCovers, wrongSpans, risks] = [[], [], []];

    beforeAll(async () => {
      for (const { file, path, form, period } of corpusFiles()) {
        if (!/^(?:10-?[KQ]|8-K|EX-99)/.test(form ?? "")) continue;
        const document = await readDocument(path);
        if (!form.startsWith("EX") && (document.cover.form !== form || document.cover.period !== period))
          wrongCovers.push(file);
        for (const { span, printed, table } of readSegments(document).figures) {
          const digits = document.source.slice(...span).replace(/<[^>]*>|&#?\w+;|[^\d.]/g, "");
          if (table && printed !== 0 && Number(digits) !== Math.abs(printed)) wrongSpans.push(`${file} ${span}`);
        }
        const text = (form === "10-K" && readItems(document).items.find(({ id }) => id === "1A")?.text) || "";
        if (text.length >= REAL_ITEM) risks.push({ file, text, outline: readRiskOutline(document) });
      }
    }, 300_000);

    test("each cover agrees with the manifest, and each figure's span holds its number", () => {
      expect({ wrongCovers, wrongSpans }).toEqual({ wrongCovers: [], wrongSpans: [] });
    });

    test("an outline keeps every word after the introduction, and gives much the same titles as bare text", () => {
      const counts = { styled: 0, bare: 0, both: 0 };
      for (const { file, text, outline } of risks) {
        const [kept, all] = [wordsOf(outline), text.match(/\p{L}{2,}/gu) ?? []];
        expect([outline.warnings, spansAreOrdered(outline)], file).toEqual([[], true]);
        expect(kept.join(" ") === all.slice(-kept.length).join(" "), file).toBe(true);
        expect(kept.length / all.length, file).toBeGreaterThan(0.85);

        const titles = new Set(factorsOf(outline).map(({ title }) => plain(title)));
        const bare = factorsOf(outlineRiskText(text));
        counts.styled += titles.size;
        counts.bare += bare.length;
        counts.both += bare.filter(({ title }) => titles.has(plain(title))).length;
      }
      expect(counts.both / Math.max(counts.styled, counts.bare)).toBeGreaterThan(0.9);
    });
  });

  test("EDGAR's recorded error pages are refused", async () => {
    const pages = corpusFiles().filter(({ file }) => file.startsWith("edgar-api/error-"));
    const codes = await Promise.all(pages.map(({ path }) => readDocument(path).catch((error) => error.code)));
    expect(codes).toEqual(Array(4).fill("not-a-filing"));
  });
});
