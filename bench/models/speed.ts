import { join } from "node:path";
import { mean } from "../../src/learn/vectors.js";
import { inScratch, installPeers, round } from "../processes.js";
import { BART, BERT, discussions, type Job, largestGap, type Measured, MINILM, measure, phraseBank } from "./jobs.js";

const SECTORS = ["technology", "finance", "healthcare", "consumer goods", "energy", "others"];

function compared(engine: string, run: Measured, peer: Measured): object {
  return {
    engine,
    seconds: round(run.seconds),
    ...(run.tokens && { tokens: run.tokens, "tokens/s": round(run.tokens / run.seconds, 0) }),
    "times PyTorch": round(peer.seconds / run.seconds),
    "whole process": round(run.wholeSeconds, 1),
    "peak MB": round(run.megabytes, 0),
    ...(run.probabilities && { "largest gap": largestGap(run, peer).toExponential(1) }),
  };
}

export async function inference(): Promise<void> {
  installPeers("models");
  const items = await discussions();
  const item = [items[items.length >> 1]?.text];
  const sentences = (await phraseBank()).map(({ text }) => text);
  const jobs: Record<string, Job> = {
    "BERT-base, the median Item 7": { task: "embed", model: BERT, texts: item },
    "BERT-base, 500 sentences": { task: "embed", model: BERT, texts: sentences.slice(0, 500) },
    "MiniLM, the median Item 7": { task: "embed", model: MINILM, texts: item },
    "MiniLM, 2,000 sentences": { task: "embed", model: MINILM, texts: sentences.slice(0, 2000) },
    "BART, 20 sentences and 6 labels": {
      task: "zeroShot",
      model: BART,
      texts: sentences.slice(0, 20),
      labels: SECTORS,
    },
  };
  for (const [name, job] of Object.entries(jobs)) {
    await inScratch(async (cache) => {
      process.env.TENKAY_CACHE = cache;
      const peer = await measure("pytorch", job);
      const first = await measure("tenkay", job);
      const other = first.precision === "int8" ? "fp32" : "int8";
      console.log(name);
      console.table([
        compared("PyTorch fp32", peer, peer),
        compared("PyTorch int8", await measure("pytorch", { ...job, precision: "int8" }), peer),
        compared(`Tenkay ${first.precision}, the default, first use`, first, peer),
        compared(`Tenkay ${first.precision}, the default`, await measure("tenkay", job), peer),
        compared(`Tenkay ${other}`, await measure("tenkay", { ...job, precision: other }), peer),
      ]);
      delete process.env.TENKAY_CACHE;
    });
  }
}

/** Rows of exactly one length, so that PyTorch pads nothing either. */
function rowsOfLength(tokens: number, count: number): object[] {
  const words = "the net sales rose and costs fell in our second quarter of this year".split(" ");
  return Array.from({ length: count + 1 }, (_, row) => ({
    text: Array.from({ length: tokens - 2 }, (_, at) => words[(row * at + row) % words.length]).join(" "),
    label: String(row % 2),
    split: row < count ? "train" : "validation",
  }));
}

export async function steps(): Promise<void> {
  installPeers("models");
  const table: object[] = [];
  for (const [model, batchSize, tokens] of [
    [BERT, 16, 32],
    [BERT, 16, 128],
    [BERT, 2, 512],
    [MINILM, 16, 64],
  ] as const) {
    const job: Job = { task: "step", model, batchSize, steps: 7, rows: rowsOfLength(tokens, batchSize * 7) };
    const [peer, own] = [await measure("pytorch", job), await measure("tenkay", job)];
    table.push({
      model,
      batch: `${batchSize} × ${tokens}`,
      "PyTorch s": round(peer.seconds),
      "Tenkay s": round(own.seconds),
      "times PyTorch": round(peer.seconds / own.seconds),
      "PyTorch MB": round(peer.megabytes, 0),
      "Tenkay MB": round(own.megabytes, 0),
    });
  }
  console.log("One training step");
  console.table(table);

  const long = await measure("tenkay", {
    task: "step",
    model: BERT,
    batchSize: 1,
    steps: 2,
    rows: rowsOfLength(20_002, 2),
  });
  console.log(
    `BERT-base on a document of 20,000 tokens: ${round(long.seconds, 0)} s a step, ${round(long.megabytes, 0)} MB`,
  );
}

export async function fineTuning(): Promise<void> {
  installPeers("models");
  const rows = await phraseBank();
  const texts = rows.slice(0, 50).map(({ text }) => text);
  for (const [model, epochs, seeds] of [
    [MINILM, 2, [1, 2, 3]],
    [BERT, 1, [1]],
  ] as const) {
    const runs: { peer: Measured; own: Measured; gap: number }[] = [];
    for (const seed of seeds) {
      await inScratch(async (folder) => {
        const job: Job = { task: "fineTune", model, epochs, seed, rows };
        const saved: Job = { task: "predict", model: join(folder, "model"), texts };
        const [peer, own] = [await measure("pytorch", job), await measure("tenkay", { ...job, out: saved.model })];
        runs.push({ peer, own, gap: largestGap(await measure("pytorch", saved), await measure("tenkay", saved)) });
      });
    }
    const seconds = (side: "peer" | "own"): number => mean(runs.map((run) => run[side].seconds));
    console.log(`${model} on the Financial PhraseBank, ${epochs} epochs`);
    console.table(
      (["peer", "own"] as const).map((side) => ({
        engine: side === "peer" ? "Trainer" : "Tenkay",
        seconds: round(seconds(side), 0),
        "times Trainer": round(seconds("peer") / seconds(side)),
        "test accuracy by seed": runs.map((run) => round(run[side].accuracy, 4)).join(" "),
        "peak MB": round(Math.max(...runs.map((run) => run[side].megabytes)), 0),
      })),
    );
    console.log(
      `Loaded in transformers, Tenkay's model gives its probabilities to ${Math.max(...runs.map(({ gap }) => gap))}`,
    );
  }
}
