import type { TableCell } from "../types.js";

/** Each step of a bridge is rounded to the cent. */
const ROUNDING_PER_STEP = 0.0075;

interface Bridge {
  sum: number;
  steps: TableCell[];
}

/** Rows that lead from one amount per share to the next, as from GAAP to adjusted earnings, are per share too. */
export function markPerShareBridges(cells: readonly TableCell[]): void {
  const open = new Map<number, Bridge>();
  for (const cell of cells) {
    const bridge = open.get(cell.columnIndex);
    if (cell.unit === "per-share") {
      const closes = bridge && Math.abs(bridge.sum - cell.printed) <= ROUNDING_PER_STEP * (bridge.steps.length + 1);
      for (const step of closes && cell.printed !== 0 ? bridge.steps : []) {
        Object.assign(step, {
          unit: cell.unit,
          currency: cell.currency,
          value: step.printed,
          scale: 1,
          scaleSpan: null,
        });
      }
      open.set(cell.columnIndex, { sum: cell.printed, steps: [] });
    } else if (bridge && !cell.fact && (cell.unit === "money" || cell.unit === "other")) {
      bridge.sum += cell.printed;
      bridge.steps.push(cell);
    }
  }
}
