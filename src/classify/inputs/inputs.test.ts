import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import sharp from "sharp";
import { expect, test } from "vitest";
import { emptyFolder, fileWith } from "../../../test/support/folders.js";
import { tiny } from "../../../test/support/models.js";
import { pdfBytes, scanOf } from "../../../test/support/pdfs.js";
import { loadModel } from "../../models/model.js";
import { chunkSamples } from "./chunks.js";
import { readExamples } from "./examples.js";
import { arePages, splitForTraining } from "./splits.js";

function folderWith(files) {
  const folder = emptyFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    fileWith(content, name, folder);
  }
  return folder;
}

test("a folder for each class gives each page of its PDFs, scans and filings", async () => {
  const folder = folderWith({
    "Invoices/2024/a.PDF": await pdfBytes((pdf) => pdf.text("Amount due").addPage().text("Remit to")),
    "Invoices/._a.PDF": "left by macOS",
    "Invoices/test/b.png": await (await scanOf((pdf) => pdf.fontSize(16).text("Payment terms apply", 20, 40)))
      .png()
      .toBuffer(),
    "Training/2023/c.htm": "<p>Dear trainees</p>",
    "val/Invoices/d.txt": "Total due",
    ".Trash/e.txt": "Deleted",
    "Thumbs.db": "",
  });
  const examples = await readExamples(folder);
  expect(
    examples.map(({ id, label, split, text, boxes, image }) => [id, label, split, text, boxes?.length, Boolean(image)]),
  ).toEqual([
    ["Invoices/2024/a.PDF#page=1", "Invoices", undefined, "Amount due", 2, true],
    ["Invoices/2024/a.PDF#page=2", "Invoices", undefined, "Remit to", 2, true],
    ["Invoices/test/b.png#page=1", "Invoices", "test", "Payment terms apply", 3, true],
    ["Training/2023/c.htm#page=1", "Training", undefined, "Dear trainees", undefined, false],
    ["val/Invoices/d.txt#page=1", "Invoices", "validation", "Total due", undefined, false],
  ]);
});

test.each([
  [{ "a.txt": "loose" }, /a.txt is in no class's folder/],
  [{ "Invoices/a.docx": "" }, /holds no PDFs, scans or filings/],
  [{ "Invoices/a.pdf": "%PDF-1.7\n1 0 obj\nendobj" }, /Invoices\/a.pdf: the PDF is truncated/],
])("the folder %j is refused, with the cause", async (files, message) => {
  await expect(readExamples(folderWith(files))).rejects.toThrow(message);
});

test("pages read the same from JSON and CSV, and under the usual other names", async () => {
  const [words, boxes] = [
    ["Net", "sales"],
    [
      [1, 2, 3, 4],
      [5, 6, 7, 8],
    ],
  ];
  const files = [
    fileWith(JSON.stringify({ label: "a", words, boxes, image: "AQID" }), "rows.jsonl"),
    fileWith(
      JSON.stringify([{ Label: "a", tokens: words, bboxes: boxes, image: "data:image/png;base64,AQID" }]),
      "rows.json",
    ),
    fileWith('label;words;boxes;image\na;"[""Net"", ""sales""]";[[1,2,3,4],[5,6,7,8]];AQID\n', "rows.csv"),
  ];
  const page = { id: "1", label: "a", text: "Net sales", words, boxes, image: Buffer.of(1, 2, 3) };
  expect(await readExamples(files)).toEqual([page, page, page]);
  expect(await readExamples(fileWith("text,label,words\nNet sales,a,2\n", "counted.csv"))).toEqual([
    { id: "1", label: "a", text: "Net sales" },
  ]);
});

test.each([
  [{ words: "Net sales" }, /line 1, column "words": the value is not a JSON list/],
  [{ words: ["a"], boxes: [[1, 2]] }, /column "boxes": the value is not a JSON list/],
  [{ words: ["a"], boxes: [] }, /there are 0 boxes for 1 words/],
])("the row %j is refused, with the cause", async (row, message) => {
  await expect(readExamples(fileWith(JSON.stringify({ label: "a", ...row }), "rows.jsonl"))).rejects.toThrow(message);
});

test("a document is held out whole, whatever its classes, and every class that can be is in both splits", () => {
  const page = fc.record({
    label: fc.constantFrom("a", "b", "c"),
    document: fc.nat(9).map(String),
    isBlank: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.array(page, { minLength: 60, maxLength: 90 }), fc.boolean(), (drawn, isMarked) => {
      const pages = drawn.map((one, at) => ({ ...one, words: [], text: one.isBlank ? "" : `${at}` }));
      const documentsOf = (some, label) =>
        new Set(some.flatMap((one) => (!label || one.label === label ? one.document : [])));
      fc.pre(["a", "b", "c"].every((label) => documentsOf(pages, label).size >= 7));
      const marked = isMarked ? [{ text: "marked", label: "a", document: "other", split: "validation" }] : [];
      const { train, validation } = splitForTraining([...pages, ...marked], 0);
      expect(documentsOf(train).size + documentsOf(validation).size).toBe(documentsOf([...pages, ...marked]).size);
      for (const split of [train, validation]) expect(new Set(split.map(({ label }) => label)).size).toBe(3);
    }),
  );
});

test("only the examples that are learned from decide whether a classifier is of pages", () => {
  const [passage, page] = [
    { text: "a", label: "a" },
    { text: "a", label: "a", words: ["a"] },
  ];
  expect(arePages([passage, passage, page, { ...page, split: "unseen" }, { ...page, split: "test" }])).toBe(false);
  expect(arePages([passage, page, page])).toBe(true);
});

test("each token has its word's box, in whichever chunk it falls", async () => {
  const model = await loadModel(tiny("layoutlmv3"));
  const word = fc.stringMatching(/^[a-z$é😀]{1,5}$/u);
  await fc.assert(
    fc.asyncProperty(fc.array(word, { minLength: 1, maxLength: 12 }), async (words) => {
      const boxes = words.map((_, at) => [at + 1, 0, 0, 0]);
      const [chunks] = await chunkSamples(model, [{ text: "", words, boxes }], { reads: "layout", chunkTokens: 9 });
      const lefts = chunks.map((chunk) => [...chunk.boxes].filter((_, at) => at % 4 === 0));
      const alone = await model.tokenizer.tokenize(words.map((text, at) => (at > 0 ? ` ${text}` : text)));
      expect(lefts.flatMap((own) => own.slice(1, -1))).toEqual(
        alone.flatMap(({ ids }, at) => Array(ids.length).fill(at + 1)),
      );
      expect(lefts.flatMap((own) => [own[0], own.at(-1)]).filter(Boolean)).toEqual([]);
    }),
  );
});

test("an image is stretched to the model's square, one colour after another", async () => {
  const model = await loadModel(tiny("layoutlmv3"));
  const image = await sharp({ create: { width: 30, height: 50, channels: 3, background: "#ff8000" } })
    .png()
    .toBuffer();
  const page = { id: "p", text: "a", words: ["a"], boxes: [[0, 0, 9, 9]], image };
  const read = (changes) => chunkSamples(model, [{ ...page, ...changes }], { reads: "image" });
  expect([...(await read({}))[0][0].image]).toEqual([255, 128, 0].flatMap((level) => Array(144).fill(level)));
  await expect(read({ image: Buffer.from("scan.png") })).rejects.toThrow(/"p" has an image that cannot be read/);
  await expect(read({ boxes: undefined })).rejects.toThrow(/lacks a box for each word/);
  await expect(read({ boxes: [[0, 0, 2550, 3300]] })).rejects.toThrow(/scale boxes to run from 0 to 1000/);
});
