import { parseDocument } from "../../src/document/read.js";
import { readTables } from "../../src/tables/read.js";
import type { Table, TableCell } from "../../src/tables/types.js";
import { p, page } from "./html.js";

/** The tables of a page made of some markup. */
export const tablesIn = (...body: string[]): Table[] => readTables(parseDocument(page(...body)));

/** The cells of the last table on such a page. */
export const cellsIn = (...body: string[]): TableCell[] => tablesIn(...body).at(-1)?.cells ?? [];

export const bold = (text: string) => `<p><b>${text}</b></p>`;
export const wide = (columns: number, text: string) => `<td colspan="${columns}" align="center">${text}</td>`;
export const indented = (steps: number, text: string) => `<td style="padding-left:${steps * 10}pt">${text}</td>`;

/** A printed cover, which gives a page its form and period. */
export const cover = (form: string, ended: string) => bold(`FORM ${form}`) + p(`For the period ended ${ended}.`);

export const values = (cells: TableCell[]) => cells.map((cell) => cell.value);
export const rowPaths = (cells: TableCell[]) => cells.map((cell) => cell.row.join(" > "));
export const columnPaths = (cells: TableCell[]) => cells.map((cell) => cell.column.join(" > "));

/** Such as `2024-06-30/3`, or the date alone for a balance. */
export const periods = (cells: TableCell[]) =>
  cells.map(({ periodEnd, months }) => (months ? `${periodEnd}/${months}` : periodEnd));
