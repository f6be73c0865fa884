// Trains SPot's recurrent classifier on the development companies, and scores it on the held-out ones.
import { parseArgs } from "node:util";
import { classScores } from "../src/learn/metrics.js";
import { judgePaths, loadBiGru, saveBiGru } from "../src/segments/bigru/model.js";
import { trainBiGru } from "../src/segments/bigru/train.js";
import type { LabelledPath } from "../src/segments/bigru/vocabulary.js";
import { labelledPaths } from "../src/segments/training/header-paths.js";
import type { Split } from "./corpus.js";
import { filesOf, loadFilings } from "./training-filings.js";

const text = { type: "string" } as const;
const { values: flags } = parseArgs({ options: { out: text, vectors: text, encoder: text } });
if (!flags.out) throw new Error("Usage: tsx scripts/train-bigru.ts --out FILE [--vectors FILE | --encoder MODEL]");

async function pathsOf(split: Split): Promise<LabelledPath[]> {
  return labelledPaths(await loadFilings(filesOf(split).filter((file) => file.inline_xbrl)));
}

const { model } = await trainBiGru(await pathsOf("development"), {
  ...flags,
  onValidation: ({ step, loss }) => console.log(`Step ${step}: validation loss ${loss.toFixed(4)}`),
});
await saveBiGru(flags.out, model);

const heldOut = await pathsOf("held-out");
const chances = await judgePaths(
  await loadBiGru(flags.out),
  heldOut.map(({ path }) => path),
);
console.table({
  segments: classScores(
    heldOut.map(({ isSegment }, at) => ({ truth: isSegment, predicted: Number(chances[at]) >= 0.5 })),
  ),
});
