import { fitLogistic } from "../../src/learn/logistic.js";
import { sampleDeviation } from "../../src/learn/statistics.js";
import { countTerms } from "../../src/learn/tf-idf.js";
import { dot, mean } from "../../src/learn/vectors.js";
import { type Level, severityOf, termsIn } from "../../src/risk/local/probe.js";
import { deriveSeed } from "../../src/tensor/random.js";
import type { Labelled } from "./sentences.js";

export interface Read extends Labelled {
  vector: Float32Array;
}

export const LEVELS = [1, 2, 3];
const PENALTY = 10;
/** A term's value, beside states of unit spread. */
const TERM_VALUE = 3;
const LEAST_SENTENCES = 3;
const FOLDS = 5;

/** One logistic regression for each level, on standardised states. The scaling is folded into the weights. */
export function fitLevels(sentences: readonly Read[], readsTerms = true): Level[] {
  const columns = Array.from(sentences[0]?.vector ?? [], (_, at) =>
    sentences.map(({ vector }) => vector[at] as number),
  );
  const [centres, spreads] = [columns.map(mean), columns.map((column) => sampleDeviation(column) || 1)];
  const counts = countTerms(readsTerms ? sentences.flatMap(({ text }) => termsIn(text)) : []);
  const isCommon = (term: string): boolean => (counts.get(term) ?? 0) >= LEAST_SENTENCES;
  const rows = sentences.map(({ vector, text }) => [
    ...Array.from(
      vector,
      (value, at) => [`#${at}`, (value - (centres[at] as number)) / (spreads[at] as number)] as const,
    ),
    ...termsIn(text)
      .filter(isCommon)
      .map((term) => [term, TERM_VALUE] as const),
  ]);
  return LEVELS.map((least) => {
    const examples = rows.map((features, row) => ({
      features,
      label: (sentences[row] as Read).level >= least,
      weight: 1,
    }));
    const fitted = fitLogistic(examples, { penalty: PENALTY });
    const scaled = (name: string, factor: number): number =>
      Number((factor * (fitted.weights.get(name) ?? 0)).toPrecision(5));
    const weights = spreads.map((spread, at) => scaled(`#${at}`, 1 / spread));
    const terms = [...counts.keys()]
      .filter(isCommon)
      .sort()
      .map((term) => [term, scaled(term, TERM_VALUE)]);
    return { bias: fitted.bias - dot(weights, centres), weights, terms: Object.fromEntries(terms) };
  });
}

/** Each sentence's severity by a probe that saw neither it nor its company. */
export function crossValidate(sentences: readonly Read[], readsTerms: boolean): number[] {
  const foldOf = ({ company, text }: Read): number => deriveSeed(company ?? text) % FOLDS;
  const probes = Array.from({ length: FOLDS }, (_, fold) =>
    fitLevels(
      sentences.filter((sentence) => foldOf(sentence) !== fold),
      readsTerms,
    ),
  );
  return sentences.map((sentence) => severityOf(probes[foldOf(sentence)] ?? [], sentence.vector, sentence.text));
}
