import { indexOfLargest } from "../../learn/vectors.js";
import { plainProse } from "../../prose/prose.js";
import { sentencesOf } from "../../prose/sentences.js";
import type { Play } from "../../shapley/types.js";
import { RiskError } from "../errors.js";
import type { RiskFactor } from "../outline/types.js";
import type { FactorReading, Judge, RiskScorer, Slot } from "../scorer.js";
import { scoreOf, weightOf } from "./aggregate.js";
import { severityOf, shippedProbe } from "./probe.js";
import { createSentenceReader, type SentenceOptions } from "./sentence-vectors.js";

/** Scoring a coalition is a sum, so many are affordable. It is enough for 13 headings to be exact. */
const BUDGET = 10_000;

export function sentencesIn({ title, text }: RiskFactor): string[] {
  return [title, ...text.split("\n")].flatMap((line) => sentencesOf(plainProse(line)).map(({ text }) => text));
}

/** A model on this machine reads each sentence once. A factor is as severe as its worst sentence. */
export async function createLocalScorer(options: SentenceOptions = {}): Promise<RiskScorer> {
  const probe = shippedProbe();
  const { engine, read, release } = await createSentenceReader(options);
  if (engine.model.fingerprint !== probe.model.fingerprint) {
    await release();
    const fitted = `${probe.model.name}@${probe.model.revision}`;
    throw new RiskError("input", `the local scorer cannot use ${engine.model.name}; name ${fitted}, or a copy of it`);
  }

  async function readingsOf(factors: readonly RiskFactor[]): Promise<Map<RiskFactor, FactorReading>> {
    const sentences = factors.map(sentencesIn);
    const vectors = (await read(sentences.flat())).values();
    return new Map(
      sentences.map((own, index) => {
        const severities = own.map((sentence) =>
          Math.max(...(vectors.next().value ?? []).map((part) => severityOf(probe.levels, part, sentence))),
        );
        const worst = indexOfLargest(severities);
        return [factors[index] as RiskFactor, { severity: severities[worst] ?? 0, evidence: own[worst] ?? "" }];
      }),
    );
  }

  async function judge(slots: readonly Slot[]): Promise<Judge> {
    const readings = await readingsOf(slots.flatMap(({ now, before }) => [now, before]).filter((factor) => !!factor));
    const weigh = (factor: RiskFactor | null): number => (factor ? weightOf(readings.get(factor)?.severity ?? 0) : 0);
    const weights = slots.map(({ now, before }) => [weigh(before), weigh(now)]);
    const score = ({ coalition }: Play): number =>
      scoreOf(weights.map((pair, player) => pair[coalition[player] as number] as number));
    return { readings, score: (plays) => plays.map(score) };
  }

  const { trainedUntil } = engine.model;
  const model = { ...engine.model, trainedUntil: [trainedUntil ?? "", probe.dataEnd].sort()[1] as string };
  return {
    about: { kind: "local", engine: { ...engine, model } },
    defaults: { runs: 1, budget: BUDGET, factors: true },
    read: judge,
    release,
  };
}
