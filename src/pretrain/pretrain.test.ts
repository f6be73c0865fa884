import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { emptyFolder } from "../../test/support/folders.js";
import { tiny } from "../../test/support/models.js";
import { readDocument } from "../document/read.js";
import { loadModel } from "../models/model.js";
import { documentProse } from "../prose/prose.js";
import { Random } from "../tensor/random.js";
import { maskWords, pairOf } from "./masking.js";
import { passagesOf } from "./passages.js";
import { pretrain } from "./pretrain.js";

const { tokenizer } = await loadModel(tiny("bert"));
const documents = await Promise.all(
  ["quillmere/2025-q1-release.txt", "brindlewick/2025-10-k.txt"].map((file) => readDocument(`examples/${file}`)),
);
const corpus = documents.map((document) => ({ prose: documentProse(document), filed: document.cover.filed }));
const passages = (
  await Promise.all(corpus.map(({ prose }, source) => passagesOf(prose, source, tokenizer, 500)))
).flat();

test("15% of tokens are selected, never special ones; 80% of those are masked, 10% replaced and 10% left", () => {
  const random = new Random(0);
  const counts = { tokens: 0, selected: 0, masked: 0, left: 0 };
  for (const { ids } of Array(10).fill(passages).flat()) {
    const sequence = tokenizer.sequence(ids.subarray(0, 9), ids.subarray(9));
    const { ids: shown, targets } = maskWords(sequence, tokenizer, random);
    expect(targets.filter(({ label }) => tokenizer.specialIds.has(label))).toEqual([]);
    counts.tokens += ids.filter((id) => !tokenizer.specialIds.has(id)).length;
    counts.selected += targets.length;
    counts.masked += targets.filter(({ position }) => shown[position] === tokenizer.maskId).length;
    counts.left += targets.filter(({ position, label }) => shown[position] === label).length;
    for (const { position, label } of targets) shown[position] = label;
    expect(shown).toEqual(sequence.ids);
  }
  expect(counts.selected / counts.tokens).toBeCloseTo(0.15, 3);
  expect(counts.masked / counts.selected).toBeCloseTo(0.8, 2);
  expect(counts.left / counts.selected).toBeCloseTo(0.1, 2);
});

test("half of the pairs follow each other, and none outgrows its passage", () => {
  const random = new Random(0);
  const pairs = Array(30)
    .fill(passages)
    .flat()
    .map((passage) => ({ ids: passage.ids, ...pairOf(passage, passages, random) }));
  expect(pairs.filter(({ follows }) => follows).length / pairs.length).toBeCloseTo(0.5, 1);
  for (const { ids, first, second, follows } of pairs) {
    expect(Math.min(first.length, second.length)).toBeGreaterThan(0);
    expect(first.length + second.length).toBeLessThanOrEqual(ids.length);
    expect(`${first},${second}` === `${ids}`).toBe(follows);
  }
});

test.each([
  ["bert", true, "BertForPreTraining"],
  ["roberta", false, "RobertaForMaskedLM"],
  ["longformer", false, "LongformerForMaskedLM"],
  ["nystromformer", false, "NystromformerForMaskedLM"],
])("%s's held-out loss falls, and the saved model goes on from there", async (kind, nextSentence, architecture) => {
  const options = { nextSentence, learningRate: 0.01, maxSteps: 20, threads: 1 };
  const { history, best, model } = await pretrain(corpus, { ...options, model: tiny(kind), out: emptyFolder() });
  expect(best.loss).toBeLessThan(history[0].loss - 0.3);
  expect("nextLoss" in best).toBe(nextSentence);
  expect(JSON.parse(readFileSync(join(model.name, "config.json"), "utf8")).architectures).toEqual([architecture]);

  const again = await pretrain(corpus, { ...options, maxSteps: 1, model: model.name, out: emptyFolder() });
  expect(again.history[0].loss).toBeCloseTo(best.loss, 4);
  const { training } = JSON.parse(readFileSync(join(again.model.name, "tenkay.json"), "utf8"));
  const lastFiled = corpus.map(({ filed }) => filed).sort()[1];
  expect(training.map(({ dataEnd }) => dataEnd)).toEqual([lastFiled, lastFiled]);
});

test.each([
  [{ model: tiny("bart") }, corpus, /bart cannot predict masked words/],
  [{ model: tiny("roberta"), nextSentence: true }, corpus, /roberta cannot predict the next sentence/],
  [{ model: tiny("bert") }, ["Net sales rose."], /too little prose/],
])("%o is refused", async (options, texts, message) => {
  await expect(pretrain(texts, { ...options, out: emptyFolder() })).rejects.toThrow(message);
});
