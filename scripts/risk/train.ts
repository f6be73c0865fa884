// Fits the local risk scorer's probe. With --compare, it cross-validates the choices of model and question instead.
import { writeFileSync } from "node:fs";
import { DEFAULT_NLI_MODEL } from "../../src/classify/nli.js";
import { createZeroShot } from "../../src/classify/zero-shot.js";
import { createEmbedder, type EmbedOptions } from "../../src/embed/embedder.js";
import { areaUnderCurve } from "../../src/learn/metrics.js";
import { mean } from "../../src/learn/vectors.js";
import { DEFAULT_SMALL_ENCODER } from "../../src/models/options.js";
import type { Probe } from "../../src/risk/local/probe.js";
import { createSentenceReader, inPlainCase, QUESTION } from "../../src/risk/local/sentence-vectors.js";
import { crossValidate, fitLevels, LEVELS, type Read } from "./fit.js";
import { labelledSentences } from "./sentences.js";

const { sentences, dataEnd } = await labelledSentences();
const texts = sentences.map(({ text }) => inPlainCase(text));
const levels = sentences.map(({ level }) => level);
const withVectors = (vectors: readonly Float32Array[]): Read[] =>
  sentences.map((sentence, row) => ({ ...sentence, vector: vectors[row] as Float32Array }));

function report(name: string, scores: readonly number[]): void {
  const areas = LEVELS.map((least) =>
    areaUnderCurve(
      scores,
      levels.map((level) => level >= least),
    ).toFixed(3),
  );
  const means = [0, ...LEVELS].map((level) => mean(scores.filter((_, row) => levels[row] === level)).toFixed(2));
  console.log(`${name}: AUROC by level ${areas.join(" ")}; mean by level ${means.join(" ")}`);
}

async function reportProbe(name: string, options: EmbedOptions, readsTerms = false): Promise<void> {
  const embedder = await createEmbedder({ pooling: "mean-last-four", precision: "int8", ...options });
  const vectors = (await embedder.embed(texts)).map(({ chunks }) => chunks[0]?.vector as Float32Array);
  report(name, crossValidate(withVectors(vectors), readsTerms));
}

if (process.argv.includes("--compare")) {
  for (const question of [QUESTION, "Something bad has already happened to the company."]) {
    const zeroShot = await createZeroShot({ labels: [question], template: "{}", precision: "int8" });
    report(
      `zero-shot, "${question}"`,
      (await zeroShot.label(texts)).map((chances) => chances[question] as number),
    );
    await reportProbe(`probe, "${question}"`, { model: DEFAULT_NLI_MODEL, pairedWith: question });
  }
  await reportProbe("probe and terms", { model: DEFAULT_NLI_MODEL, pairedWith: QUESTION }, true);
  await reportProbe("probe, no question", { model: DEFAULT_NLI_MODEL });
  await reportProbe(`probe, ${DEFAULT_SMALL_ENCODER}`, { model: DEFAULT_SMALL_ENCODER });
} else {
  const { engine, read } = await createSentenceReader({});
  const vectors = (await read(texts)).map(([vector]) => vector as Float32Array);
  const { name, revision, fingerprint } = engine.model;
  const probe: Probe = { model: { name, revision, fingerprint }, dataEnd, levels: fitLevels(withVectors(vectors)) };
  writeFileSync(new URL("../../weights/risk.json", import.meta.url), `${JSON.stringify(probe)}\n`);
  console.log(
    `${sentences.length} sentences, by level: ${[0, ...LEVELS].map((level) => levels.filter((other) => other === level).length)}`,
  );
}
