import type { CellValue, Sheet } from "hucre";
import { messageOf } from "../errors.js";
import type { Bytes } from "./bytes.js";
import { RowsError } from "./errors.js";
import { type Fields, filledWidth, isRow, positionOf, type WantedColumn } from "./fields.js";
import { bestHeader, MOST_HEADER_LINES } from "./header.js";

const LARGEST_WORKBOOK = 100_000_000;

export const isWorkbook = ({ head }: Bytes): boolean => head.toString("latin1", 0, 4) === "PK\x03\x04";

async function sheetsIn(path: string, { pieces }: Bytes): Promise<Sheet[]> {
  const { readXlsx } = await import("hucre/xlsx");
  const whole: Buffer[] = [];
  let size = 0;
  for await (const piece of pieces) {
    whole.push(piece);
    size += piece.length;
    if (size > LARGEST_WORKBOOK)
      throw new RowsError(path, {}, `the workbook is larger than ${LARGEST_WORKBOOK / 1e6} MB; save it as CSV`);
  }
  try {
    return (await readXlsx(Buffer.concat(whole))).sheets;
  } catch (error) {
    throw new RowsError(
      path,
      {},
      `the file cannot be read as a workbook (${messageOf(error)}); save it as xlsx or CSV`,
    );
  }
}

/** A workbook's dates have no zone, and are read as UTC. */
function cellText(value: CellValue): string {
  if (value instanceof Date && !Number.isNaN(value.getTime()))
    return value.toISOString().replace(/T00:00:00\.000Z$|(?:\.000)?Z$/, "");
  return String(value ?? "").replace(/\r\n?/g, "\n");
}

/** The rows of the first sheet that has the columns which must be there. A row's number stands for its line. */
export async function* workbookFields(
  path: string,
  bytes: Bytes,
  wanted: readonly WantedColumn[],
): AsyncGenerator<Fields> {
  const tables = (await sheetsIn(path, bytes))
    .filter(({ rows }) => rows.length > 0)
    .map(({ rows }) => {
      const top = rows.slice(0, MOST_HEADER_LINES).map((row, index) => ({ line: index + 1, names: row.map(cellText) }));
      const header = bestHeader(top, wanted);
      const absent = wanted.filter((column) => column.need !== "optional" && positionOf(column, header.names) < 0);
      return { rows, header, absent: absent.length };
    });
  const [table] = tables.sort((a, b) => a.absent - b.absent);
  if (!table) return;
  const { rows, header } = table;
  const names = header.names.slice(0, filledWidth(header.names));
  for (const [index, row] of rows.entries()) {
    const values = row.slice(0, names.length).map(cellText);
    if (index >= header.line && isRow(values, names)) yield { line: index + 1, namesLine: header.line, names, values };
  }
}
