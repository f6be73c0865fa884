import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { sigmoid } from "../../learn/logistic.js";
import { dot, sum } from "../../learn/vectors.js";
import { wordsOf } from "../changes/matching.js";

/** The log-odds that a sentence is at least so severe. */
export interface Level {
  bias: number;
  /** For the model's state. */
  weights: number[];
  /** For terms of art, such as "going concern", which the model hardly knows. */
  terms: Record<string, number>;
}

/** Reads a sentence's severity. `npm run train:risk` fits it. */
export interface Probe {
  /** The weights whose states it reads. */
  model: { name: string; revision: string | null; fingerprint: string };
  /** The end of the latest period that a training filing reports. */
  dataEnd: string;
  /** A setback, serious harm, and distress. */
  levels: Level[];
}

export const shippedProbe = (): Probe =>
  JSON.parse(readFileSync(createRequire(import.meta.url).resolve("#weights/risk.json"), "utf8"));

/** Its distinct words, and pairs of words. */
export function termsIn(sentence: string): string[] {
  const words = wordsOf(sentence);
  return [...new Set([...words, ...words.slice(1).map((word, before) => `${words[before]} ${word}`)])];
}

/** The expected level, from 0 to 3. */
export function severityOf(levels: readonly Level[], vector: Float32Array, sentence: string): number {
  const present = termsIn(sentence);
  const ofTerms = ({ terms }: Level): number =>
    sum(present.map((term) => (Object.hasOwn(terms, term) ? (terms[term] as number) : 0)));
  return sum(levels.map((level) => sigmoid(level.bias + dot(level.weights, vector) + ofTerms(level))));
}
