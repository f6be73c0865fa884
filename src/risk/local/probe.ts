import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { sigmoid } from "../../learn/logistic.js";
import { dot, sum } from "../../learn/vectors.js";

/** Reads a sentence's severity from a model's state. `npm run train:risk` fits it. */
export interface Probe {
  /** The weights whose states it reads. */
  model: { name: string; revision: string | null; fingerprint: string };
  /** The end of the latest period that a training filing reports. */
  dataEnd: string;
  /** The log-odds that a sentence states at least a setback, at least serious harm, and distress. */
  levels: { bias: number; weights: number[] }[];
}

export const probePath = (): string => createRequire(import.meta.url).resolve("#weights/risk.json");
export const shippedProbe = (): Probe => JSON.parse(readFileSync(probePath(), "utf8"));

/** The expected level, from 0 to 3. */
export function severityOf({ levels }: Pick<Probe, "levels">, vector: Float32Array): number {
  return sum(levels.map(({ bias, weights }) => sigmoid(bias + dot(weights, vector))));
}
