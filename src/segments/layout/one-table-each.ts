import { groupBy } from "../../collections.js";
import type { FinancialTable, Header } from "./headers.js";

/** Tables for one segment after another have at most this many other tables between them. */
const MOST_TABLES_BETWEEN = 6;

interface HeadedTable {
  position: number;
  heading: Header;
  rows: string;
}

function headed({ headers }: FinancialTable, position: number): HeadedTable | [] {
  const heading = headers.findLast(({ axis, role }) => axis === "heading" && role === "name");
  const measures = headers.filter(
    ({ axis, measure }) => axis !== "heading" && (measure === "revenue" || measure === "profit"),
  );
  const rows = measures[0] ? `${measures[0].key} ${measures.some(({ measure }) => measure === "profit")}` : "";
  const listsNames = headers.some(({ axis, role }) => axis === "column" && role === "name");
  return heading && rows !== "" && !listsNames ? { position, heading, rows } : [];
}

/**
 * Where each segment has a table of its own, the headings form a list as the rows of one table do.
 * Makes siblings of the headings over each run of like tables.
 */
export function listHeadings(tables: readonly FinancialTable[]): void {
  for (const alike of groupBy(tables.flatMap(headed), ({ rows }) => rows).values()) {
    const runs: Header[][] = [];
    alike.forEach(({ position, heading }, index) => {
      if (position - (alike[index - 1]?.position ?? Number.NEGATIVE_INFINITY) > MOST_TABLES_BETWEEN + 1) runs.push([]);
      runs.at(-1)?.push(heading);
    });
    for (const run of runs.filter((headings) => headings.some(({ key }) => key !== headings[0]?.key))) {
      for (const heading of run) heading.siblings = run;
    }
  }
}
