import { fitLogistic } from "../../src/learn/logistic.js";
import { variance } from "../../src/learn/statistics.js";
import { dot, mean } from "../../src/learn/vectors.js";
import { type Probe, severityOf } from "../../src/risk/local/probe.js";
import { deriveSeed } from "../../src/tensor/random.js";
import type { Labelled } from "./sentences.js";

export const LEVELS = [1, 2, 3];
const PENALTY = 10;
const FOLDS = 5;

/** One logistic regression for each level, on standardised states. The scaling is folded into the weights. */
export function fitLevels(vectors: readonly Float32Array[], levels: readonly number[]): Probe["levels"] {
  const columns = Array.from(vectors[0] ?? [], (_, feature) => vectors.map((vector) => vector[feature] as number));
  const [centres, spreads] = [columns.map(mean), columns.map((column) => Math.sqrt(variance(column)) || 1)];
  const rows = vectors.map((vector) =>
    Array.from(
      vector,
      (value, at) => [String(at), (value - (centres[at] as number)) / (spreads[at] as number)] as const,
    ),
  );
  return LEVELS.map((least) => {
    const examples = rows.map((features, row) => ({ features, label: (levels[row] as number) >= least, weight: 1 }));
    const fitted = fitLogistic(examples, { penalty: PENALTY });
    const weights = spreads.map((spread, at) =>
      Number(((fitted.weights.get(String(at)) ?? 0) / spread).toPrecision(5)),
    );
    return { bias: fitted.bias - dot(weights, centres), weights };
  });
}

/** Each sentence's severity by a probe that saw neither it nor its company. */
export function crossValidate(vectors: readonly Float32Array[], sentences: readonly Labelled[]): number[] {
  const folds = sentences.map(({ company, text }) => deriveSeed(company ?? text) % FOLDS);
  const probes = Array.from({ length: FOLDS }, (_, fold) => {
    const others = <Row>(rows: readonly Row[]): Row[] => rows.filter((_, row) => folds[row] !== fold);
    return fitLevels(
      others(vectors),
      others(sentences).map(({ level }) => level),
    );
  });
  return vectors.map((vector, row) => severityOf({ levels: probes[folds[row] as number] ?? [] }, vector));
}
