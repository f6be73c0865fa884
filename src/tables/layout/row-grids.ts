import type { Block, Cell, Grid } from "../../document/types.js";
import { mayBeNumber } from "./entries.js";

const FEWEST_ROWS = 3;
/** Rows of one table can differ by the cell of a closing parenthesis. More, and their columns may not line up. */
const WIDTH_TOLERANCE = 1;
/** A longer cell right of the first is the text of a bullet or a footnote. */
const LONGEST_ENTRY = 60;

function onlyRow(block: Block): Cell[] | null {
  if (block.kind !== "grid" || block.fixedWidth || block.furniture || block.rows.length > FEWEST_ROWS) return null;
  const [row, another] = block.rows.filter((cells) => cells.length > 0);
  return row && !another && row.every(({ text }, index) => index === 0 || text.length <= LONGEST_ENTRY) ? row : null;
}

function linesUp(rows: readonly Cell[][]): boolean {
  const ends = rows.flatMap((row) =>
    row.slice(-1).flatMap(({ column, colspan }) => (column > 0 ? column + colspan : [])),
  );
  const widest = ends.reduce((most, end) => Math.max(most, end), 0);
  const numeric = rows.filter((row) => row.slice(1).some(mayBeNumber));
  return numeric.length > 1 && ends.every((end) => widest - end <= WIDTH_TOLERANCE);
}

/** Some converters set each row as a table of its own. This joins each run of them whose columns line up. */
export function joinRowGrids(blocks: readonly Block[]): Block[] {
  const joined: Block[] = [];
  let rows: Cell[][] = [];
  const close = (): void => {
    if (rows.length >= FEWEST_ROWS && linesUp(rows)) {
      const run = joined.splice(-rows.length) as Grid[];
      const [first, last] = [run[0] as Grid, run.at(-1) as Grid];
      joined.push({ ...first, rows, span: [first.span[0], last.span[1]] });
    }
    rows = [];
  };
  for (const block of blocks) {
    const row = onlyRow(block);
    if (row) rows.push(row);
    else if (rows.length > 0) close();
    joined.push(block);
  }
  close();
  return joined;
}
