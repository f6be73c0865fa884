import { readFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "libsql";
import { expect, test } from "vitest";
import { emptyFolder, fileWith } from "../../test/support/folders.js";
import { workspaceWith } from "../../test/support/workspace.js";

const [Q1, Q2] = [1, 2].map((quarter) => `examples/quillmere/2025-q${quarter}-release.txt`);
const FIGURE = { segment: "Motion Control", metric: "Revenue", periodEnd: "2025-05-03", months: 3 };
const set = (value, changes = {}) => ({ action: "set", ...FIGURE, value, ...changes });
const cellOf = ({ blocks }, segment = FIGURE.segment) =>
  blocks[0].rows.find((row) => row.segment === segment).cells.find((cell) => cell?.periodEnd === FIGURE.periodEnd);
const CONFLICT = { code: "conflict" };

test("an edit conflicts only with a later one to the same figure", async () => {
  const workspace = await workspaceWith([Q1]);
  const stale = (request) => workspace.correct("quillmere", request, { revision: 0 });
  const first = await stale(set(1e6));
  await expect(stale(set(2e6))).rejects.toMatchObject({ ...CONFLICT, message: expect.stringContaining("1,000,000") });
  await expect(stale({ action: "reject", segment: FIGURE.segment })).rejects.toMatchObject(CONFLICT);

  await stale(set(3e6, { periodEnd: "2024-05-04" }));
  await stale(set(4e6, { metric: "Operating income" }));
  await stale(set(5e6, { segment: "Field Services" }));
  await stale({ action: "rename", segment: FIGURE.segment, name: "Drives" });
  await expect(stale({ action: "rename", segment: FIGURE.segment, name: "Motors" })).rejects.toMatchObject(CONFLICT);

  const { revision } = await workspace.sheet("quillmere");
  await workspace.undo(first.id, { revision });
  await expect(workspace.undo(first.id, { revision })).rejects.toMatchObject(CONFLICT);
  await expect(workspace.correct("quillmere", set(6e6), { revision })).rejects.toMatchObject(CONFLICT);
  expect(cellOf(await workspace.sheet("quillmere"), "Drives")).toMatchObject({
    value: 226.3e6,
    corrections: [first.id],
  });
});

test("editing a figure whose segment someone has rejected is a conflict, and not an unknown name", async () => {
  const workspace = await workspaceWith([Q1]);
  await workspace.correct("quillmere", { action: "reject", segment: FIGURE.segment });
  await expect(workspace.correct("quillmere", set(1), { revision: 0 })).rejects.toMatchObject(CONFLICT);
});

test("a figure that was picked from a cell keeps that cell, which must be the company's own", async () => {
  const workspace = await workspaceWith([Q1]);
  const [{ id }] = await workspace.filings("quillmere");
  const [{ span, value }] = await workspace.originals.cells(id, [13088, 13089]);
  const request = set(value, { segment: "Leasing", kind: "business" });
  await expect(workspace.correct("quillmere", request, { source: { filing: "other", span } })).rejects.toThrow(
    /another company/,
  );
  await workspace.correct("quillmere", request, { source: { filing: id, span } });
  expect(cellOf(await workspace.sheet("quillmere"), "Leasing")).toMatchObject({
    value: 226.3e6,
    corrected: true,
    picked: { filing: id, span: [13087, 13092] },
  });
});

test("revenue that stops adding up is a doubt until it is mended", async () => {
  const workspace = await workspaceWith([Q1]);
  expect(await workspace.doubts()).toEqual([]);
  const { id } = await workspace.correct("quillmere", set(200e6));
  expect(await workspace.doubts()).toMatchObject([
    { reason: "gap", periodEnd: FIGURE.periodEnd, value: 26.3e6, count: 1 },
  ]);
  await workspace.undo(id);
  expect(await workspace.doubts()).toEqual([]);
});

test("search finds a word's other forms, points to the paragraph, and takes no query as syntax", async () => {
  const workspace = await workspaceWith(["examples/brindlewick/2025-10-k.txt", Q1]);
  expect(await workspace.search("covenant", { index: false })).toMatchObject({ hits: [], unindexed: 2 });
  const { hits, unindexed } = await workspace.search('"going concern" doubts', { item: "1a" });
  expect([unindexed, hits[0].item, hits[0].filing.company.name]).toEqual([0, "1A", "BRINDLEWICK FOODS INC"]);
  expect(hits[0].snippet.flatMap(({ text, matches }) => (matches ? text.toLowerCase() : []))).toEqual(
    expect.arrayContaining(["doubt", "going concern"]),
  );
  expect((await workspace.document(hits[0].filing.id)).source.slice(...hits[0].span)).toMatch(/going\s+concern/i);

  const count = async (query, options) => (await workspace.search(query, options)).hits.length;
  expect(await count("sales", { company: "quillmere", limit: 2 })).toBe(2);
  expect(await count("covenant", { company: "quillmere" })).toBe(0);
  expect(await count("covenant OR zebra")).toBe(0);
  for (const query of ['"covenant', "(covenant*", "-covenant:", "^covenant';"])
    expect(await count(query), query).toBe(await count("covenant"));
  expect(await count('"" *')).toBe(0);

  await workspace.remove("brindlewick");
  await workspace.add([Q2]);
  expect(await count("covenant")).toBe(0);
});

test("a workspace of an earlier format keeps its corrections, and its filings become pending work", async () => {
  const folder = emptyFolder();
  await (await workspaceWith([Q1], folder)).correct("quillmere", set(1e6));
  const sqlite = new Sqlite(join(folder, "tenkay.db"));
  for (const table of ["passage_words", "passages", "indexed", "findings"]) sqlite.exec(`drop table ${table}`);
  for (const column of ["made_in", "undone_in", "source"]) sqlite.exec(`alter table corrections drop column ${column}`);
  sqlite.exec("update settings set value = '2' where name = 'format'; update analyses set analyser = 'old'");
  sqlite.close();

  const workspace = await workspaceWith([], folder);
  expect(await workspace.pending()).toEqual({ stale: 1, unindexed: 1 });
  expect(await workspace.refresh()).toEqual({ analysed: 1, indexed: 1 });
  expect(await workspace.pending()).toEqual({ stale: 0, unindexed: 0 });
  const sheet = await workspace.sheet("quillmere");
  expect([sheet.revision, cellOf(sheet).value]).toEqual([0, 1e6]);
});

test("a file is stored under the name that it is given, and with edgarOnly no text is a path", async () => {
  const workspace = await workspaceWith();
  await expect(workspace.add([Q1], { edgarOnly: true })).rejects.toThrow(/give a ticker/);
  await expect(workspace.add(["docs"], { edgarOnly: true })).rejects.toMatchObject({ code: "contact" });
  await workspace.add([{ name: "first.txt", path: fileWith(readFileSync(Q1)) }]);
  expect(await workspace.latest()).toMatchObject([{ origin: "first.txt" }]);
});
