import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { CORPUS, corpusFiles, corpusRows, hasCorpus } from "../../../scripts/corpus.js";
import { factorsOf, spansAreOrdered, wordsOf } from "../../../test/support/risks.js";
import { readDocument } from "../../document/read.js";
import { readItems } from "../../items/read.js";
import { readRiskOutline } from "./read.js";
import { outlineRiskText } from "./text.js";

interface Key {
  file: string;
  headings: string[];
  first_factor_starts: string;
  factor_count: number;
}

/** In characters. A shorter Item 1A says that it does not apply, or points elsewhere. */
const REAL_ITEM = 3_000;

const plain = (text: string) => text.toLowerCase().replace(/[^a-z0-9]/g, "");

describe.skipIf(!hasCorpus)("real filings", () => {
  it("have the outlines of the key", async () => {
    for (const key of corpusRows<Key>("keys/risks.jsonl")) {
      const outline = readRiskOutline(await readDocument(join(CORPUS, key.file)));
      const factors = factorsOf(outline);
      expect(outline.headings.flatMap(({ title }) => title ?? []).map(plain), key.file).toEqual(
        key.headings.map(plain),
      );
      expect(plain(factors[0]?.title ?? ""), key.file).toMatch(new RegExp(`^${plain(key.first_factor_starts)}`));
      expect(Math.abs(factors.length - key.factor_count), key.file).toBeLessThanOrEqual(1);
    }
  });

  it("keep every word after the introduction, and give much the same titles as bare text", async () => {
    const counts = { styled: 0, bare: 0, both: 0 };
    for (const { file, path } of corpusFiles().filter(({ form }) => form === "10-K")) {
      const document = await readDocument(path);
      const text = readItems(document).items.find(({ id }) => id === "1A")?.text ?? "";
      if (text.length < REAL_ITEM) continue;
      const outline = readRiskOutline(document);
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
