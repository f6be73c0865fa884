import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { Tokenizer as NativeTokenizer } from "tokenizers";
import { afterAll, describe, expect, test } from "vitest";
import { openCheckpoint } from "../checkpoint/open.js";
import { loadTokenizer } from "./load.js";

const FIXTURES = "test/fixtures/formats";
const scratch = mkdtempSync(join(tmpdir(), "tenkay-tokenizer-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const load = (folder, config = {}) => loadTokenizer({ name: folder, folder, config });
const spans = (text, { starts, ends }) => Array.from(starts, (start, i) => text.slice(start, ends[i]));

describe.each(["word-pieces", "cased-word-pieces", "byte-pairs", "prefixed-byte-pairs", "unigram"])("%s", (name) => {
  const folder = join(FIXTURES, name);
  const expected = JSON.parse(readFileSync(join(folder, "expected.json"), "utf8"));

  test("gives the ids, layout and types that transformers gives", async () => {
    const tokenizer = await load(folder);
    const tokens = await tokenizer.tokenize(expected.texts);
    expect(tokens.map(({ ids }) => [...ids])).toEqual(expected.ids);
    expect([...tokenizer.sequence(tokens[0].ids).ids]).toEqual(expected.single);
    const pair = tokenizer.sequence(tokens[0].ids, tokens[1].ids);
    expect({ ids: [...pair.ids], types: [...pair.types] }).toEqual(expected.pair);
    expect(tokenizer).toMatchObject({ vocabularySize: expected.vocabularySize, maskId: expected.maskId });
  });

  test("reads the spelling of a special token as ordinary text", async () => {
    const tokenizer = await load(folder);
    const [{ ids }] = await tokenizer.tokenize(["[CLS] [SEP] [MASK] [ITEM] <s> </s> <pad> <mask>"]);
    const unknown = name.endsWith("byte-pairs") ? 3 : 1;
    expect([...ids].filter((id) => id !== unknown && tokenizer.specialIds.has(id))).toEqual([]);
    expect(tokenizer.specialIds).toContain(tokenizer.maskId);
  });

  test("counts offsets as JavaScript does, after emoji and lone surrogates", async () => {
    const text = `${"📈 \ud800 e\u0301 \udc00 rose ".repeat(200)}9 5`;
    const [tokens] = await (await load(folder)).tokenize([text]);
    expect(spans(text, tokens)).toContain("📈");
    expect(spans(text, tokens).at(-1)).toBe("5");
    expect(tokens.ends.at(-1)).toBe(text.length);
  });

  test("is the same once saved, and tokenizes a long text as if in one piece", async () => {
    const tokenizer = await load(folder);
    await tokenizer.save(join(scratch, name));
    expect((await load(join(scratch, name))).hash).toBe(tokenizer.hash);
    const whole = NativeTokenizer.fromFile(join(scratch, name, "tokenizer.json"));
    const words = fc.array(fc.constantFrom(...expected.texts, " ", "'s", "a b", "\n\n", "_ 1"), {
      minLength: 150,
      maxLength: 200,
    });
    const property = fc.asyncProperty(words, async (parts) => {
      const [{ ids }] = await tokenizer.tokenize([parts.join("")]);
      expect([...ids]).toEqual((await whole.encode(parts.join(""), null, { addSpecialTokens: false })).getIds());
    });
    await fc.assert(property, { numRuns: 20 });
  });
});

test("LayoutLMv3 puts a space before the first word unless told otherwise", async () => {
  const tokenizer = await load(join(FIXTURES, "byte-pairs"), { model_type: "layoutlmv3" });
  expect(tokenizer.hash).toBe((await load(join(FIXTURES, "prefixed-byte-pairs"))).hash);
});

test("a missing or damaged tokenizer is named", async () => {
  await expect(load(FIXTURES)).rejects.toThrow(`${FIXTURES} has no tokenizer.json`);
  const folder = join(scratch, "damaged");
  cpSync(join(FIXTURES, "byte-pairs"), folder, { recursive: true });
  writeFileSync(join(folder, "merges.txt"), "unheard of\n");
  await expect(load(folder)).rejects.toThrow(`the tokenizer in ${folder} is damaged`);
  rmSync(join(folder, "merges.txt"));
  await expect(load(folder)).rejects.toThrow("merges.txt is missing");
  writeFileSync(join(folder, "vocab.txt"), "[PAD]\n");
  await expect(load(folder)).rejects.toThrow("it lacks the token [UNK]");
});

test("MiniLM's tokenizer neither pads nor truncates, though its file asks for 128 tokens", async () => {
  const tokenizer = await loadTokenizer(await openCheckpoint("sentence-transformers/all-MiniLM-L6-v2"));
  const [short, long] = await tokenizer.tokenize(["Hello world", "sales ".repeat(100_000)]);
  expect([...tokenizer.sequence(short.ids).ids]).toEqual([101, 7592, 2088, 102]);
  expect(long.ids).toHaveLength(100_000);
  expect(long.starts.at(-1)).toBe(599_994);
});
