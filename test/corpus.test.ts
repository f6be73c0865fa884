import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CORPUS, corpusFiles, hasCorpus } from "../scripts/corpus.js";
import { readDocument, readSegments } from "../src/index.js";

describe.skipIf(!hasCorpus)("real filings", () => {
  test.each([
    ["items", [0.97]],
    ["earnings", [0.98]],
    ["tables", [0.99, 0.93]],
    ["releases", [0.85, 0.95]],
  ])("the independent scorer's %s check reaches %j", (check, floors) => {
    const { stdout } = spawnSync(
      "python3",
      [join(CORPUS, "../checks/score"), check, "--command", "node dist/cli/main.js"],
      { encoding: "utf8" },
    );
    const shares = Array.from(stdout.matchAll(/([\d.]+) of \d+ \(target/g), (match) => Number(match[1]));
    expect(shares.map((share, index) => Math.min(share, floors[index]))).toEqual(floors);
  });

  test("each cover agrees with the manifest, and each figure's span holds its number", async () => {
    const wrong = [];
    for (const { file, path, form, period } of corpusFiles().filter((row) =>
      /^(?:10-?[KQ]|8-K|EX-99)/.test(row.form ?? ""),
    )) {
      const document = await readDocument(path);
      if (!form.startsWith("EX") && (document.cover.form !== form || document.cover.period !== period))
        wrong.push(file);
      for (const { span, printed, table } of readSegments(document).figures) {
        const digits = document.source.slice(...span).replace(/<[^>]*>|&#?\w+;|[^\d.]/g, "");
        if (table && printed !== 0 && Number(digits) !== Math.abs(printed)) wrong.push(`${file} ${span}`);
      }
    }
    expect(wrong).toEqual([]);
  });

  test("EDGAR's recorded error pages are refused", async () => {
    const pages = corpusFiles().filter(({ file }) => file.startsWith("edgar-api/error-"));
    const codes = await Promise.all(pages.map(({ path }) => readDocument(path).catch((error) => error.code)));
    expect(codes).toEqual(Array(4).fill("not-a-filing"));
  });
});
