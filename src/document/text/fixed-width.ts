import type { Cell } from "../types.js";
import { isRule, type Line, passageOf } from "./lines.js";

const FIGURE = /^[$(\s-]*\d[\d,.]*[)%\s]*$/;

const hasFigures = ({ chunks }: Line): boolean => chunks.length > 1 && FIGURE.test(chunks.at(-1)?.text ?? "");

/** Which stretches of one page's lines are tables, as `[first, last)`. */
export function findTables(lines: readonly Line[]): [first: number, last: number][] {
  const tables: [number, number][] = [];
  let tagged = -1;
  lines.forEach((line, index) => {
    if (line.mark === "table") tagged = index;
    else if (line.mark === "end-table" && tagged >= 0) {
      tables.push([tagged, index]);
      tagged = -1;
    } else if (tagged < 0 && hasFigures(line)) {
      const last = tables.at(-1);
      if (last && index - last[1] < 5) last[1] = index + 1;
      else tables.push([index, index + 1]);
    }
  });
  return tables;
}

/** A fixed-width table's cells, with each character position as a column. */
export function cellsOf(lines: readonly Line[]): Cell[][] {
  return lines
    .filter((line) => !isRule(line))
    .map(({ chunks }) =>
      chunks.flatMap((chunk) => {
        const passage = passageOf([[chunk]]);
        return passage ? { ...passage, column: chunk.column, colspan: chunk.text.length, rowspan: 1 } : [];
      }),
    );
}
