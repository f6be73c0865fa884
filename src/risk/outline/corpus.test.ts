import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { CORPUS, corpusRows, hasCorpus } from "../../../scripts/corpus.js";
import { factorsOf, plain } from "../../../test/support/risks.js";
import { readDocument } from "../../document/read.js";
import { readRiskOutline } from "./read.js";

interface Key {
  file: string;
  headings: string[];
  first_factor_starts: string;
  factor_count: number;
}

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
});
