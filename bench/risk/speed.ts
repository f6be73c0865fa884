import { largestGap, measure, NLI_MINILM } from "../models/jobs.js";
import { installPeers, medianSeconds, round, TENKAY } from "../processes.js";
import { annualOutlines } from "./quality.js";

const SENTENCE = "Quarterly revenue fell sharply although lending margins improved in Europe";

/** The peer is timed with each batch size, and its quickest is the one to beat. */
export async function explain(): Promise<void> {
  installPeers("models");
  const job = {
    task: "explain",
    model: NLI_MINILM,
    text: SENTENCE,
    labels: ["finance", "energy"],
    output: "finance",
  } as const;
  const peers = [];
  for (const batchSize of [1, 32]) peers.push({ batchSize, ...(await measure("pytorch", { ...job, batchSize })) });
  const [quickest] = peers.toSorted((a, b) => a.seconds - b.seconds);
  const runs = [
    ...peers.map((peer) => ({ engine: `shap, batches of ${peer.batchSize}`, ...peer })),
    { engine: "Tenkay", ...(await measure("tenkay", job)) },
    { engine: "Tenkay int8", ...(await measure("tenkay", { ...job, precision: "int8" })) },
  ];
  console.table(
    runs.map((run) => ({
      engine: run.engine,
      seconds: round(run.seconds),
      "times shap": round((quickest?.seconds ?? 0) / run.seconds),
      "whole process": round(run.wholeSeconds, 1),
      "largest gap": largestGap(run, quickest ?? run).toExponential(1),
    })),
  );
}

/** Explaining against scoring once, on the shortest, the median and the longest Item 1A. */
export async function risk(): Promise<void> {
  const sizeOf = (outline: object): number => JSON.stringify(outline).length;
  const reports = (await annualOutlines()).sort((a, b) => sizeOf(a.outline) - sizeOf(b.outline));
  const table = [];
  for (const { path, outline } of [0, reports.length >> 1, -1].flatMap((at) => reports.at(at) ?? [])) {
    const job = { task: "risk", model: NLI_MINILM, path } as const;
    const [scoring, explaining] = [await measure("tenkay", job), await measure("tenkay", { ...job, explains: true })];
    table.push({
      factors: outline.headings.flatMap(({ factors }) => factors).length,
      scoring: round(scoring.seconds),
      explaining: round(explaining.seconds),
      ratio: round(explaining.seconds / scoring.seconds),
      "command, read before": round(medianSeconds([...TENKAY, "risk", "explain", path], 3)),
    });
  }
  console.table(table);
}
