import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { CORPUS, corpusFiles, corpusRows, hasCorpus } from "../../scripts/corpus.js";
import { readDocument } from "../document/read.js";
import { readItems } from "./read.js";

const EXAMPLES = fileURLToPath(new URL("../../examples", import.meta.url));
/** Letters and digits allowed before a key's first words and after its last. */
const SLACK = 120;

const read = async (path: string) => readItems(await readDocument(path));
const plain = (text: string) => text.toLowerCase().replace(/[^a-z0-9]/g, "");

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
  it("have the boundaries of the key", async () => {
    const keys = corpusRows<{ file: string; item: string; starts: string; ends: string }>("keys/items.jsonl");
    const misses: string[] = [];
    for (const file of new Set(keys.map((key) => key.file))) {
      const { items } = await read(join(CORPUS, file));
      for (const key of keys.filter((each) => each.file === file)) {
        const text = plain(items.find(({ id }) => id === key.item)?.text ?? "");
        const [starts, ends] = [plain(key.starts), plain(key.ends)];
        const isRight =
          text.slice(0, starts.length + SLACK).includes(starts) && text.slice(-ends.length - SLACK).includes(ends);
        if (!isRight) misses.push(`${file} ${key.item}`);
      }
    }
    expect(misses.length / keys.length, misses.join("\n")).toBeLessThanOrEqual(0.03);
  });

  it("report earnings when the manifest lists Item 2.02", async () => {
    const labelled = corpusFiles().filter((row) => row.item_2_02 !== undefined && (row.period ?? "") > "2004-08-23");
    const misses: string[] = [];
    for (const { file, path, item_2_02 } of labelled) if ((await read(path)).earnings !== item_2_02) misses.push(file);
    expect(misses.length / labelled.length, misses.join("\n")).toBeLessThanOrEqual(0.02);
  });

  it.each([
    "10-K/intc-10-k-2023-12-30.htm.gz",
    "10-K/mcd-10-k-2023-12-31.htm.gz",
    "submissions/msft-10-k-1997-06-30.txt.gz",
  ])("%s yields its business, discussion and statements through an index or an exhibit", async (file) => {
    const main = (await read(join(CORPUS, file))).items.filter(({ id }) => ["1", "7", "8"].includes(id));
    expect(main.map(({ text }) => text.length > 15_000)).toEqual([true, true, true]);
  });
});
