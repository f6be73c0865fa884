import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import type { Cell, CellStyle, WriteSheet } from "hucre";
import { writeXlsx } from "hucre/xlsx";
import type { SeriesPoint, Source } from "../../segments/series/types.js";
import type { Period } from "../../segments/types.js";
import { labelOf } from "../companies/grouping.js";
import type { CompanyHistory, StoredFiling } from "../history.js";
import { type Block, flagsOf, gridOf } from "./grid.js";

type Content = Partial<Cell> | undefined;

const SHEETS: [name: string, months: Period["months"]][] = [
  ["quarters", 3],
  ["years", 12],
  ["6 months", 6],
  ["9 months", 9],
  ["balances", null],
];
const LABEL_COLUMNS = [{ width: 28 }, { width: 36 }, { width: 12 }, { width: 9 }];
/** Excel allows 31 characters, which must also hold the sheet's kind and a number. */
const LONGEST_NAME = 17;
const AMOUNT = "#,##0;(#,##0)";
const BOLD: CellStyle = { font: { bold: true } };
/** As analysts colour a model: blue for what is read, black for what is worked out. */
const COLOURS = { printed: "0000FF", derived: "000000", corrected: "C55A11", superseded: "999999" };

/** A cell of this type is never a formula, whatever it begins with. */
const text = (value: string | null, style?: CellStyle): Content => ({ type: "string", value: value ?? "", style });
const number = (value: number | null | undefined, numFmt: string): Content =>
  typeof value === "number" ? { type: "number", value, style: { numFmt } } : undefined;

function describe({ cover, figure }: Source, filing: StoredFiling | undefined): string {
  const clock = cover.publicAt ? `public ${cover.publicAt}` : cover.filed && `filed ${cover.filed}`;
  const place = [cover.form, cover.accession ?? filing?.origin, clock].filter(Boolean).join(", ");
  return `${place}: ${figure.segment}, ${figure.metric ?? "no metric"}, ${figure.value}, at characters ${figure.span.join("-")}`;
}

/** An upload has only a name, so there is nothing to link to. */
function linkTo({ url, origin }: StoredFiling): { target: string } | undefined {
  if (url) return { target: url };
  return isAbsolute(origin) ? { target: pathToFileURL(origin).href } : undefined;
}

function amountCell(point: SeriesPoint, filings: ReadonlyMap<unknown, StoredFiling>): Content {
  const { value, sources, versions, derived, corrected, superseded, preliminary, recast } = point;
  const line = (source: Source): string => describe(source, filings.get(source.filing));
  const others = versions.filter(({ figure }) => figure.value !== value && figure !== sources[0]?.figure);
  const note = [
    flagsOf(point).join(", "),
    ...sources.map((source, at) => (at > 0 ? "less " : "") + line(source)),
    ...others.map((other) => `Also ${line(other)}`),
  ];
  const filing = filings.get(sources[0]?.filing);
  const rgb = COLOURS[superseded ? "superseded" : corrected ? "corrected" : derived ? "derived" : "printed"];
  return {
    type: "number",
    value,
    style: { numFmt: AMOUNT, font: { color: { rgb }, italic: preliminary, underline: recast } },
    comment: { author: "Tenkay", text: note.filter(Boolean).join("\n") },
    hyperlink: filing && linkTo(filing),
  };
}

function blockRows({ metric, currency, rows, gaps }: Block, filings: ReadonlyMap<unknown, StoredFiling>): Content[][] {
  const name = metric ?? "(not stated)";
  const ratios = (field: "growth" | "margin"): Content[][] =>
    rows
      .filter(({ points }) => points.some((point) => typeof point?.[field] === "number"))
      .map(({ series, points }) => [
        text(`${name}: ${field}`),
        text(series.segment),
        text(series.kind),
        undefined,
        ...points.map((point) => number(point?.[field], "0.0%")),
      ]);
  return [
    ...rows.map(({ series, points }) => [
      ...[name, series.segment, series.kind, currency].map((label) =>
        text(label, series.kind === "total" ? BOLD : undefined),
      ),
      ...points.map((point) => point && amountCell(point, filings)),
    ]),
    ...gaps.map(({ kind, sums }) => [
      text(name),
      text("Gap to the total"),
      text(kind),
      text(currency),
      ...sums.map((sum) => number(sum?.gap, AMOUNT)),
    ]),
    ...ratios("growth"),
    ...ratios("margin"),
    [],
  ];
}

function sheetsOf(history: CompanyHistory, prefix: string): WriteSheet[] {
  const filings = new Map(history.filings.map((filing) => [filing.id, filing]));
  return SHEETS.flatMap(([name, months]): WriteSheet | [] => {
    const { periods, blocks } = gridOf(history, months);
    if (blocks.length === 0) return [];
    const dates = periods.map(
      ({ periodEnd }): Content => ({
        type: "date",
        value: new Date(periodEnd),
        style: { ...BOLD, numFmt: "yyyy-mm-dd" },
      }),
    );
    const header = [...["Metric", "Segment", "Kind", "Currency"].map((label) => text(label, BOLD)), ...dates];
    const contents = [header, ...blocks.flatMap((block) => blockRows(block, filings))];
    return {
      name: `${prefix} ${name}`,
      columns: [...LABEL_COLUMNS, ...periods.map(() => ({ width: 17 }))],
      rows: contents.map((row) => row.map((cell) => cell?.value ?? null)),
      cells: new Map(
        contents.flatMap((row, down) =>
          row.flatMap((cell, across) => (cell ? [[`${down},${across}`, cell] as const] : [])),
        ),
      ),
      freezePane: { rows: 1, columns: 2 },
    };
  });
}

/** For each company, a sheet for each length of period. */
export async function workbookOf(histories: AsyncIterable<CompanyHistory>): Promise<Uint8Array> {
  const sheets: WriteSheet[] = [];
  const taken = new Map<string, number>();
  for await (const history of histories) {
    const name = labelOf(history.company)
      .replace(/[^\p{L}\d .&-]/gu, "")
      .slice(0, LONGEST_NAME)
      .trim();
    const count = (taken.get(name.toLowerCase()) ?? 0) + 1;
    taken.set(name.toLowerCase(), count);
    sheets.push(...sheetsOf(history, count > 1 ? `${name} ${count}` : name));
  }
  return writeXlsx({ sheets });
}
