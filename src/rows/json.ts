import { RowsError } from "./errors.js";
import { countLineBreaks, type Fields } from "./fields.js";

/** A comment or a Markdown fence may come first, so that the error is about it and not about CSV. */
const OPENING = /^\s*(?:(?:```|\/\/|#).*\n\s*){0,20}(?:\{|\[\s*[{\]])/;
/** Strings are matched only so that the braces in them are passed over. */
const STRING_OR_BRACE = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|[{}]/g;
const BETWEEN_OBJECTS = /[\s,[\]]*/y;

export function isJson(text: string): boolean {
  return OPENING.test(text);
}

/** `JSON.parse` tells no positions, so each object is cut out first, to give its row a line number. */
function objectEnd(text: string, start: number): number {
  let depth = 0;
  STRING_OR_BRACE.lastIndex = start;
  for (let token = STRING_OR_BRACE.exec(text); token; token = STRING_OR_BRACE.exec(text)) {
    if (token[0] === "{") depth++;
    else if (token[0] === "}" && --depth === 0) return token.index + 1;
  }
  return text.length;
}

function parseObject(path: string, line: number, json: string): object {
  if (!json.startsWith("{")) {
    throw new RowsError(path, { line }, "this is not a JSON object; write it as {…}, or remove it");
  }
  try {
    return JSON.parse(json);
  } catch (error) {
    const problem = `the row is not valid JSON (${(error as Error).message}); correct or remove it`;
    throw new RowsError(path, { line }, problem);
  }
}

/** The objects of JSON Lines or of a JSON array, however they are spread over lines. */
export function* jsonFields(path: string, text: string): Generator<Fields> {
  let [line, at] = [1, 0];
  while (true) {
    BETWEEN_OBJECTS.lastIndex = at;
    const gap = BETWEEN_OBJECTS.exec(text)?.[0] ?? "";
    at += gap.length;
    if (at === text.length) break;
    line += countLineBreaks(gap);
    const json = text.slice(at, objectEnd(text, at));
    const row = parseObject(path, line, json);
    yield { line, namesLine: line, names: Object.keys(row), values: Object.values(row) };
    line += countLineBreaks(json);
    at += json.length;
  }
  if (text.trimStart().startsWith("[") && !text.trimEnd().endsWith("]")) {
    throw new RowsError(path, { line }, "the array has no closing ], so rows may be missing; save the file again");
  }
}
