import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { LogisticModel } from "../../learn/logistic.js";
import type { DocumentFrequencies } from "../../learn/tf-idf.js";
import type { TreeModel } from "../../learn/trees.js";
import type { SegmentKind } from "../types.js";

export interface SegmentModel {
  /** How many companies use each word. */
  companies: DocumentFrequencies;
  /** SPot's δ: a table that scores less is boilerplate. */
  tableThreshold: number;
  firstPass: LogisticModel;
  secondPass: LogisticModel;
  /** They see what the second pass sees, less the words. */
  trees: TreeModel;
  /** Each kind against the other two. */
  kinds: Record<SegmentKind, LogisticModel>;
  /** What a user's lessons add to the log-odds of a name, by its key. */
  taught?: ReadonlyMap<string, number>;
  /** The end of the latest period that a training filing reports. */
  dataEnd: string;
}

export const SHIPPED_MODEL: string = createRequire(import.meta.url).resolve("#weights/segments.json");
const MAP_FIELDS = new Set(["weights", "counts", "taught"]);
/** Each is put on one line. */
const LIST_OF_NUMBERS = /\[\n[\s\d.,e-]+\]/g;

/** Maps are stored as sorted lines of `name<tab>value`, which load quickly and compare well. */
export function serialiseModel(model: SegmentModel): string {
  const lines = (map: Map<string, number>): string[] =>
    Array.from(map, ([name, value]) => `${name}\t${Number(value.toFixed(3))}`).sort();
  const json = JSON.stringify(model, (_, value) => (value instanceof Map ? lines(value) : value), 1);
  return `${json.replace(LIST_OF_NUMBERS, (list) => list.replace(/\s/g, ""))}\n`;
}

export function parseModel(json: string): SegmentModel {
  const entry = (line: string): [string, number] => {
    const tab = line.lastIndexOf("\t");
    return [line.slice(0, tab), Number(line.slice(tab + 1))];
  };
  return JSON.parse(json, (field, value) => (MAP_FIELDS.has(field) ? new Map(value.map(entry)) : value));
}

let shipped: SegmentModel | undefined;

export function shippedModel(): SegmentModel {
  shipped ??= parseModel(readFileSync(SHIPPED_MODEL, "utf8"));
  return shipped;
}
