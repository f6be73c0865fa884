import { RowsError } from "./errors.js";
import { countLineBreaks, type Fields } from "./fields.js";
import { LONGEST_ROW, type TextWindow, tooLong } from "./text.js";

/** A comment or a Markdown fence may come first, so that the error is about it and not about CSV. */
const OPENING = /^\s*(?:(?:```|\/\/|#).*\n\s*){0,20}(?:\{|\[\s*[{\]])/;
/** Strings are matched only so that the braces in them are passed over. */
const STRING_OR_BRACE = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|[{}]/g;
const BETWEEN_OBJECTS = /^[\s,[\]]*/;

export function isJson(text: string): boolean {
  return OPENING.test(text);
}

/** `JSON.parse` tells no positions, so each object is cut out first, to give its row a line number. */
function objectEnd(text: string): number {
  let depth = 0;
  STRING_OR_BRACE.lastIndex = 0;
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
export async function* jsonFields(path: string, window: TextWindow): AsyncGenerator<Fields> {
  const isArray = window.text.trimStart().startsWith("[");
  let [line, isClosed] = [1, false];
  while (true) {
    const gap = window.take(BETWEEN_OBJECTS.exec(window.text)?.[0].length ?? 0);
    line += countLineBreaks(gap);
    if (gap.trim() !== "") isClosed = gap.trimEnd().endsWith("]");
    const { text, isLast } = window;
    if (text === "" && isLast) break;
    const end = objectEnd(text);
    if (end === text.length && !isLast && (text === "" || text.startsWith("{"))) {
      if (end > LONGEST_ROW) throw tooLong(path, line);
      await window.extend();
      continue;
    }
    const json = window.take(end);
    const row = parseObject(path, line, json);
    yield { line, namesLine: line, names: Object.keys(row), values: Object.values(row) };
    line += countLineBreaks(json);
    isClosed = false;
  }
  if (isArray && !isClosed) {
    throw new RowsError(path, { line }, "the array has no closing ], so rows may be missing; save the file again");
  }
}
