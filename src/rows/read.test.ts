import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { writeXlsx } from "hucre/xlsx";
import { afterAll, describe, expect, it } from "vitest";
import { RowsError } from "./errors.js";
import { readRows, streamRows } from "./read.js";

const folder = mkdtempSync(join(tmpdir(), "tenkay-rows-"));
const path = join(folder, "rows");
afterAll(() => rmSync(folder, { recursive: true }));

function read(content, options = {}) {
  writeFileSync(path, content);
  return readRows(path, { columns: { text: "required", label: "required", row_id: "optional" }, ...options });
}
const valuesOf = async (content, options = {}) => (await read(content, options)).map(({ values }) => values);
const linesOf = async (content) => (await read(content)).map(({ line }) => line);

const ROWS = [
  { text: 'Up, "a lot"\nin Malmö', label: "good", row_id: "1" },
  { text: "Flat", label: "bad", row_id: undefined },
];
const QUOTED = '"Up, ""a lot""\nin Malmö"';
const CSV = `text,label,row_id\n${QUOTED},good,1\nFlat,bad,\n`;
const JSON_LINES = `{"text":${JSON.stringify(ROWS[0].text)},"label":"good","row_id":1}\n{"Label":"bad","text":"Flat","row_id":null,"more":{}}\n`;

describe("files as people save them", () => {
  it.each([
    ["CSV", CSV],
    ["gzip", gzipSync(CSV)],
    ["a byte-order mark and CRLF", `\ufeff${CSV.replaceAll("\n", "\r\n")}`],
    ["UTF-16", Buffer.from(`\ufeff${CSV}`, "utf16le")],
    ["semicolons and a sep= line", `sep=;\ntext;label;row_id\n${QUOTED};good;1\nFlat;bad;`],
    ["tabs", `row_id\ttext\tlabel\n1\t${QUOTED}\tgood\n\tFlat\tbad\n`],
    ["other spellings and padding", ` TEXT , Label,Row ID\n ${QUOTED} , good ,1\nFlat\0,bad, \n`],
    ["a title, and empty rows", `"Labels, 2025\nText\n\n${CSV},,\n\n`],
    ["trailing empty columns", `text,label,row_id,,\n${QUOTED},good,1,,\nFlat,bad,\n`],
    ["two files joined", `text,label,row_id\n${QUOTED},good,1\n\ufefftext,label,row_id\nFlat,bad,\n`],
    ["JSON Lines", JSON_LINES],
    ["a JSON array", JSON.stringify(ROWS, null, 2)],
  ])("%s", async (_, content) => expect(await valuesOf(content)).toEqual(ROWS));

  it("in a named encoding", async () => {
    expect(await valuesOf(Buffer.from(CSV, "latin1"), { encoding: "windows-1252" })).toEqual(ROWS);
  });

  it.each(['"Good," she said', 'a 5" pipe', "lost \ufffd before", '<meta charset="koi8-r"> é'])(
    "with %s as it was typed",
    async (text) => expect(await valuesOf(`text\tlabel\n${text}\tgood\n`)).toEqual([{ text, label: "good" }]),
  );

  it("with a title that is the name of the only wanted column", async () => {
    expect(await valuesOf("Text\n\nid,text\n1,Up\n", { columns: { text: "required" } })).toEqual([{ text: "Up" }]);
  });

  it("with one column, whose commas are text", async () => {
    const values = await valuesOf("text\nUp, then down\n", { columns: { text: "required" } });
    expect(values).toEqual([{ text: "Up, then down" }]);
  });
});

it("gives the line on which each row begins", async () => {
  expect(await linesOf(`Title\n\n${CSV}\nLast,bad,\n`)).toEqual([4, 6, 8]);
  expect(await linesOf(`\n${JSON_LINES}`)).toEqual([2, 3]);
  expect(await linesOf(JSON.stringify(ROWS, null, 2))).toEqual([2, 7]);
});

it("reads back whatever was written", async () => {
  const unit = fc.constantFrom("a", "é", " ", ",", ";", "\t", "|", '"', "\n", "\\", "{", "}", "]");
  const value = fc.string({ unit }).map((text) => text.trim() || "x");
  const rows = fc.array(fc.record({ text: value, label: value }), { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(rows, fc.constantFrom(",", ";", "\t", "|"), async (written, delimiter) => {
      expect(await valuesOf(stringify(written, { header: true, delimiter }))).toEqual(written);
      expect(await valuesOf(written.map((row) => JSON.stringify(row)).join("\n"))).toEqual(written);
    }),
  );
});

it("reads the first sheet of a workbook that has the columns", async () => {
  const table = [["Labels"], [], ["Text", "Label", "Row ID"], ["Up", 1.5, new Date("2024-02-29")], [], ["Flat", "bad"]];
  const sheets = [
    { name: "Notes", rows: [["text"], ["See the next sheet"]] },
    { name: "Data", rows: table },
  ];
  expect(await read(await writeXlsx({ sheets }))).toMatchObject([
    { line: 4, values: { text: "Up", label: "1.5", row_id: "2024-02-29" } },
    { line: 6, values: { text: "Flat", label: "bad", row_id: undefined } },
  ]);
});

it("takes a column's earliest alias, and tells which columns the file has", async () => {
  const columns = { text: "required", label: "nullable", row_id: "optional" };
  const options = { columns, aliases: { text: ["body", "title"] } };
  const [row] = await read("Title,Body,label\nA,B,\n", options);
  expect(row.values).toEqual({ text: "B" });
  expect(row.names).toEqual({ text: "Body", label: "label" });
  await expect(read("body,other\nA,B\n", options)).rejects.toThrow('column "label": no such column');
});

describe("a file of many windows", () => {
  const rows = Array.from({ length: 40 }, (_, index) => ({
    text: `"${'é€ {"a",\n'.repeat(index === 7 ? 150_000 : 3001 + index)}.`,
    label: String(index),
  }));
  const csv = stringify(rows, { header: true });

  it.each([
    ["CSV", csv.replaceAll("\n", "\r\n")],
    ["JSON Lines", gzipSync(rows.map((row) => JSON.stringify(row)).join("\n"))],
    ["a JSON array", JSON.stringify(rows)],
  ])("as %s", async (_, content) => expect(await valuesOf(content)).toEqual(rows));

  it("gives its first rows before a fault at its end is met", async () => {
    writeFileSync(path, Buffer.concat([Buffer.from(csv), Buffer.from("Malmö,x\n", "latin1")]));
    const columns = { text: "required" };
    for await (const { line } of streamRows(path, { columns })) if (line === 2) break;
    await expect(readRows(path, { columns })).rejects.toThrow(`line ${csv.split("\n").length}: some bytes`);
  });
});

describe("errors", () => {
  it.each([
    ["text,tone\nUp,good", ', line 1, column "label": no such column among ["text", "tone"]'],
    ["Title\na;b\n1;2", ', line 2, column "text": no such column among ["a", "b"]'],
    ["text,label,Label\nUp,good,bad", ', line 1, column "label": more than one column'],
    ["text,label\nUp,good\nDown, ", ', line 3, column "label": the value is empty'],
    ["text,label\nUp, a lot,good", ', line 2, column "label": the header has 2 columns and this row 3'],
    ["text,label,row_id\nUp,go", ', line 2, column "row_id": the header has 3 columns and this row 2'],
    ['text,label\nUp,good\nDown,"bad\nFlat,bad', ', line 3, column "label": a quote is not closed'],
    ['text\tlabel\n"Up\tgood\nIt is "down"\tbad', ', line 2, column "text": a quote is not closed'],
    [Buffer.from(CSV, "latin1"), ", line 3: some bytes in"],
    [`${JSON_LINES}{"text":"Up\n${JSON_LINES}`, ", line 3: the row is not valid JSON"],
    [`// saved today\n${JSON_LINES}`, ", line 1: this is not a JSON object"],
    ['[{"text":"Up","label":"good"},', ", line 1: the array has no closing ]"],
    ['{"text":"Up","label":["good"]}', ', line 1, column "label": the value is a list'],
    ['{"text":"Up","label":1,"row_id":12345678901234567891}', ', line 1, column "row_id": the number is too large'],
    ["text,label\n", ": the file has no rows"],
    ["", ": the file is empty"],
    ["PK\u0003\u0004", ": the file cannot be read as a workbook"],
    ["%PDF-1.7", ": the file is not text; save it as CSV"],
    [gzipSync(CSV).subarray(0, 30), ": the gzip data is truncated"],
  ])("name the place and the cause: %#", async (content, message) => {
    const error = await read(content).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(RowsError);
    expect(error.message).toContain(path + message);
    expect(error.message).not.toContain("\n");
  });

  it("name a missing file and a folder", async () => {
    const columns = { text: "required" };
    await expect(readRows(`${path}.csv`, { columns })).rejects.toThrow(`${path}.csv: no such file`);
    await expect(readRows(folder, { columns })).rejects.toThrow("it is a folder");
  });
});
