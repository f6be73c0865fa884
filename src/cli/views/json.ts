import type { Document } from "../../document/types.js";
import { withPlaces } from "./places.js";

/** An object that holds a longer list is written field by field. */
const LONG_LIST = 500;

const isLongList = (value: unknown): boolean => Array.isArray(value) && value.length > LONG_LIST;
const holdsLongList = (value: unknown): value is object =>
  typeof value === "object" && value !== null && !Array.isArray(value) && Object.values(value).some(isLongList);

function* listPieces(list: readonly unknown[]): Generator<string> {
  yield "[";
  for (const [index, item] of list.entries()) {
    if (index > 0) yield ",";
    if (holdsLongList(item)) yield* objectPieces(item);
    else yield JSON.stringify(item);
  }
  yield "]";
}

function* objectPieces(object: object): Generator<string> {
  yield "{";
  for (const [index, [key, value]] of Object.entries(object).entries()) {
    yield `${index > 0 ? "," : ""}${JSON.stringify(key)}:`;
    if (Array.isArray(value)) yield* listPieces(value);
    else yield JSON.stringify(value);
  }
  yield "}";
}

/** One line of JSON in pieces, because a large filing's result would take more memory as one string than as data. */
export function* jsonLine(object: object): Generator<string> {
  yield* objectPieces(object);
  yield "\n";
}

/** What a command found in one filing, after the file's name and its cover. */
export function filingLine(file: string, document: Document, result: object): Generator<string> {
  return jsonLine({ file, ...document.cover, ...withPlaces(result, document) });
}
