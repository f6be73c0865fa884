import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { CORPUS, hasCorpus } from "../../scripts/corpus.js";
import { readDocument } from "../document/read.js";
import { readItems } from "./read.js";

const EXAMPLES = fileURLToPath(new URL("../../examples", import.meta.url));

const read = async (path: string) => readItems(await readDocument(path));

describe("the example filings", () => {
  const files = readdirSync(EXAMPLES, { recursive: true, encoding: "utf8" });

  it.each(files.filter((file) => file.includes("10-k")))("%s has every Item", async (file) => {
    const { items, warnings } = await read(join(EXAMPLES, file));
    expect(warnings).toEqual([]);
    const main = items.filter(({ id }) => ["1", "1A", "7", "8"].includes(id));
    expect(main.map(({ text }) => text.length > 1_000)).toEqual([true, true, true, true]);
  });

  it.each(files.filter((file) => file.includes("release")))("%s reports earnings", async (file) => {
    expect((await read(join(EXAMPLES, file))).earnings).toBe(true);
  });
});

describe.skipIf(!hasCorpus)("real filings", () => {
  it.each([
    "10-K/intc-10-k-2023-12-30.htm.gz",
    "10-K/mcd-10-k-2023-12-31.htm.gz",
    "submissions/msft-10-k-1997-06-30.txt.gz",
  ])("%s yields its business, discussion and statements through an index or an exhibit", async (file) => {
    const main = (await read(join(CORPUS, file))).items.filter(({ id }) => ["1", "7", "8"].includes(id));
    expect(main.map(({ text }) => text.length > 15_000)).toEqual([true, true, true]);
  });
});
