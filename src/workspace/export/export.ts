import { existsSync } from "node:fs";
import { extname } from "node:path";
import { buffer } from "node:stream/consumers";
import { writeAtomically } from "../../models/atomic-write.js";
import { csvHeaderOf, csvRows } from "../../rows/write-csv.js";
import { jsonLines } from "../../rows/write-json-lines.js";
import { parquetBytes } from "../../rows/write-parquet.js";
import { type Selection, selectCompanies } from "../compare.js";
import type { Database } from "../database/schema.js";
import { WorkspaceError } from "../errors.js";
import { type CompanyHistory, historyOf, withoutPath } from "../history.js";
import { COLUMN_TYPES, CSV_COLUMNS, type ExportRow, exportRows } from "./rows.js";

type Encode = (histories: AsyncIterable<CompanyHistory>, selection: Selection) => AsyncIterable<Uint8Array>;

/** Without it, Excel reads UTF-8 in the machine's own code page. */
const BYTE_ORDER_MARK = "\ufeff";

async function* rowsIn(histories: AsyncIterable<CompanyHistory>): AsyncGenerator<ExportRow> {
  for await (const history of histories) yield* exportRows(history);
}

const FORMATS = {
  async *xlsx(histories) {
    yield (await import("./xlsx.js")).workbookOf(histories);
  },
  async *csv(histories): AsyncGenerator<Uint8Array> {
    yield Buffer.from(BYTE_ORDER_MARK + csvHeaderOf(CSV_COLUMNS));
    for await (const history of histories) yield Buffer.from([...csvRows(CSV_COLUMNS, exportRows(history))].join(""));
  },
  async *jsonl(histories): AsyncGenerator<Uint8Array> {
    for await (const history of histories) yield Buffer.from(jsonLines(exportRows(history)));
  },
  parquet: (histories, { asOf = null }) => parquetBytes(COLUMN_TYPES, rowsIn(histories), { asOf }),
} satisfies Record<string, Encode>;

export type ExportFormat = keyof typeof FORMATS;

export interface ExportOptions extends Selection {
  /** A file that is there may hold the user's own work, so it is replaced only with this. */
  overwrite?: boolean;
}

/** Calls `each` on a history before it is written. */
async function* historiesOf(
  database: Database,
  selection: Selection,
  each: (history: CompanyHistory, figures: number) => CompanyHistory,
): AsyncGenerator<CompanyHistory> {
  let isEmpty = true;
  for (const company of await selectCompanies(database, selection)) {
    const history = await historyOf(database, company, selection.asOf);
    const figures = history.series.reduce((sum, { points }) => sum + points.length, 0);
    isEmpty &&= figures === 0;
    yield each(history, figures);
  }
  if (isEmpty)
    throw new WorkspaceError(
      "unknown",
      "there are no segment figures to export; add filings, or choose a later --as-of",
    );
}

/** Writes the companies' series in the format that the name ends in. Gives how many figures it wrote. */
export async function exportSeries(database: Database, path: string, options: ExportOptions = {}): Promise<number> {
  const format = extname(path).slice(1).toLowerCase();
  if (!Object.hasOwn(FORMATS, format))
    throw new WorkspaceError("input", `${path} does not name a format; end it in .${Object.keys(FORMATS).join(", .")}`);
  if (existsSync(path) && !options.overwrite)
    throw new WorkspaceError("input", `${path} exists; choose another name, or replace it with --overwrite`);
  let written = 0;
  const histories = historiesOf(database, options, (history, figures) => {
    written += figures;
    return history;
  });
  await writeAtomically(path, FORMATS[format as ExportFormat](histories, options));
  return written;
}

/** The same for someone on another machine: it names files, and not where they are. */
export function exportBytes(database: Database, format: ExportFormat, selection: Selection): Promise<Uint8Array> {
  const histories = historiesOf(database, selection, (history) => ({
    ...history,
    filings: history.filings.map(withoutPath),
  }));
  return buffer(FORMATS[format](histories, selection));
}
