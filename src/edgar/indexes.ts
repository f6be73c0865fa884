import { z } from "zod";
import { addDays } from "../document/dates.js";
import type { IsoDate } from "../document/types.js";
import { type EdgarClient, latin1 } from "./client.js";
import { jsonAs } from "./companies.js";
import { EdgarError } from "./errors.js";
import { ACCESSION, type Listed, paddedCik } from "./listing.js";

export interface Quarter {
  year: number;
  quarter: number;
}

/** One index, and the last day that it covers. */
export interface Index {
  filings: Listed[];
  through: IsoDate;
}

const ROW = new RegExp(
  `^(\\d+)\\|.*\\|([^|]+)\\|(\\d{4})-?(\\d\\d)-?(\\d\\d)\\|[^|]*(${ACCESSION.source})\\.txt`,
  "gm",
);
const DAILY_NAME = /^master\.(\d{4})(\d\d)(\d\d)\.idx$/;
const Directory = z.object({ directory: z.object({ item: z.array(z.object({ name: z.string() })) }) });
/** With more days to catch up, the quarter's index is less to fetch. */
const MOST_DAILY = 40;

const folderOf = (kind: "daily" | "full", { year, quarter }: Quarter): string =>
  `/Archives/edgar/${kind}-index/${year}/QTR${quarter}`;
const startOf = ({ year, quarter }: Quarter): IsoDate => `${year}-${String(3 * quarter - 2).padStart(2, "0")}-01`;
const quarterOf = (date: IsoDate): Quarter => ({
  year: Number(date.slice(0, 4)),
  quarter: Math.ceil(Number(date.slice(5, 7)) / 3),
});
export const nextQuarter = ({ year, quarter }: Quarter): Quarter =>
  quarter === 4 ? { year: year + 1, quarter: 1 } : { year, quarter: quarter + 1 };

export function readMasterIndex(body: Uint8Array): Listed[] {
  const text = latin1(body);
  if (!/^CIK\|Company Name\|/m.test(text)) throw new Error("it is not an index");
  return Array.from(text.matchAll(ROW), ([, cik = "", form = "", year, month, day, accession = ""]) => ({
    cik: paddedCik(cik),
    accession,
    form,
    filed: `${year}-${month}-${day}`,
    items: [],
  }));
}

/** A quarter's folder appears only with its first index. */
function orNone<Item>(request: Promise<Item[]>): Promise<Item[]> {
  return request.catch((error: unknown) => {
    if (error instanceof EdgarError && error.code === "missing") return [];
    throw error;
  });
}

export const fetchQuarter = (client: EdgarClient, quarter: Quarter): Promise<Listed[]> =>
  orNone(client.get("www", `${folderOf("full", quarter)}/master.idx`, readMasterIndex));

/** The published indexes of the days after `after`, oldest first. */
export async function* indexesAfter(client: EdgarClient, after: IsoDate, today: IsoDate): AsyncGenerator<Index> {
  for (let quarter = quarterOf(addDays(after, 1)); startOf(quarter) <= today; quarter = nextQuarter(quarter)) {
    const folder = folderOf("daily", quarter);
    const listing = await orNone(
      client.get("www", `${folder}/index.json`, (body) => jsonAs(Directory)(body).directory.item),
    );
    const days = listing
      .map(({ name }) => ({ name, through: DAILY_NAME.exec(name)?.slice(1).join("-") ?? "" }))
      .filter(({ through }) => through > after)
      .sort((a, b) => a.through.localeCompare(b.through));
    const whole =
      days.length > MOST_DAILY ? (await fetchQuarter(client, quarter)).filter(({ filed }) => filed > after) : [];
    // The quarter's index may be a day behind, so its last day is read again from the daily one.
    const last = [...new Set(whole.map(({ filed }) => filed))].sort().at(-1) ?? after;
    if (whole.length > 0) yield { filings: whole, through: addDays(last, -1) };
    for (const { name, through } of days.filter((day) => day.through >= last)) {
      yield { filings: await client.get("www", `${folder}/${name}`, readMasterIndex), through };
    }
  }
}
