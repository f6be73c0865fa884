import { isPeriodLabel } from "../labels.js";
import type { Band } from "./bands.js";
import type { Column } from "./columns.js";

const LONGEST_PATH = 8;

/** For each column, the one above it: by position where the counts agree, and else by its place on the grid. */
function columnsAbove({ columns }: Band, previous: Band): (Column | undefined)[] {
  if (columns.length === previous.columns.length) return previous.columns;
  let at = 0;
  return columns.map((column) => {
    while ((previous.columns[at]?.to ?? Infinity) <= column.from) at++;
    const above = previous.columns[at];
    return above && above.from < column.to ? above : undefined;
  });
}

const leafCount = ({ columns }: Band): number => new Set(columns.map(({ path }) => path.join("\n"))).size;

/** A heading across several columns in mid-table, such as another period, keeps the column names from above. */
export function inheritHeadings(band: Band, previous: Band): void {
  const named = band.columns.every((column) => column.path.length > 0);
  const leaves = leafCount(band);
  if (named && leaves >= Math.min(leafCount(previous), band.columns.length)) return;
  if (leaves > 1 && leaves * 2 > band.columns.length) return;
  const above = columnsAbove(band, previous);
  const leaf = previous.columns[0]?.path.at(-1);
  const sharedLeaf = previous.columns.every(({ path }) => path.at(-1) === leaf) ? leaf : undefined;
  band.columns.forEach((column, index) => {
    const { path = [], headings = [] } = above[index] ?? {};
    if (column.path.length === 0) {
      column.path = path;
      column.headings = [...headings.slice(-LONGEST_PATH), ...column.headings];
      return;
    }
    // The new heading takes the place of its like: the outer period, or the outer name.
    const isPeriod = column.path.some(isPeriodLabel);
    const replaced = path.findIndex(
      (label, depth) => isPeriodLabel(label) === isPeriod && (depth < path.length - 1 || label === sharedLeaf),
    );
    column.path = [...column.path, ...path.filter((_, depth) => depth !== replaced)].slice(-LONGEST_PATH);
  });
}

/** Whether a table with no column headings goes on from another, as after a page break. */
export function continues(band: Band, previous: Band): boolean {
  if (band.columns.some((column) => column.path.length > 0)) return false;
  return columnsAbove(band, previous).every((above) => above !== undefined);
}
