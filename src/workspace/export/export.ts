import { existsSync } from "node:fs";
import { extname } from "node:path";
import { writeAtomically } from "../../models/atomic-write.js";
import { csvHeaderOf, csvRows } from "../../rows/write-csv.js";
import { jsonLines } from "../../rows/write-json-lines.js";
import { parquetBytes } from "../../rows/write-parquet.js";
import { type Selection, selectCompanies } from "../compare.js";
import type { Database } from "../database/schema.js";
import { WorkspaceError } from "../errors.js";
import { type CompanyHistory, historyOf } from "../history.js";
import { COLUMN_TYPES, CSV_COLUMNS, type ExportRow, exportRows } from "./rows.js";

type Encode = (histories: AsyncIterable<CompanyHistory>, selection: Selection) => AsyncIterable<Uint8Array>;

/** Without it, Excel reads UTF-8 in the machine's own code page. */
const BYTE_ORDER_MARK = "\ufeff";

async function* rowsIn(histories: AsyncIterable<CompanyHistory>): AsyncGenerator<ExportRow> {
  for await (const history of histories) yield* exportRows(history);
}

const FORMATS: Record<string, Encode> = {
  async *".xlsx"(histories) {
    yield (await import("./xlsx.js")).workbookOf(histories);
  },
  async *".csv"(histories) {
    yield Buffer.from(BYTE_ORDER_MARK + csvHeaderOf(CSV_COLUMNS));
    for await (const history of histories) yield Buffer.from([...csvRows(CSV_COLUMNS, exportRows(history))].join(""));
  },
  async *".jsonl"(histories) {
    for await (const history of histories) yield Buffer.from(jsonLines(exportRows(history)));
  },
  ".parquet": (histories, { asOf = null }) => parquetBytes(COLUMN_TYPES, rowsIn(histories), { asOf }),
};

export interface ExportOptions extends Selection {
  /** A file that is there may hold the user's own work, so it is replaced only with this. */
  overwrite?: boolean;
}

/** Writes the companies' series in the format that the name ends in. Gives how many figures it wrote. */
export async function exportSeries(database: Database, path: string, options: ExportOptions = {}): Promise<number> {
  const encode = FORMATS[extname(path).toLowerCase()];
  if (!encode)
    throw new WorkspaceError("input", `${path} does not name a format; end it in ${Object.keys(FORMATS).join(", ")}`);
  if (existsSync(path) && !options.overwrite)
    throw new WorkspaceError("input", `${path} exists; choose another name, or replace it with --overwrite`);
  const companies = await selectCompanies(database, options);
  let figures = 0;

  async function* histories(): AsyncGenerator<CompanyHistory> {
    for (const company of companies) {
      const history = await historyOf(database, company, options.asOf);
      figures += history.series.reduce((sum, { points }) => sum + points.length, 0);
      yield history;
    }
    if (figures === 0)
      throw new WorkspaceError(
        "unknown",
        "there are no segment figures to export; add filings, or choose a later --as-of",
      );
  }

  await writeAtomically(path, encode(histories(), options));
  return figures;
}
