import { dirname } from "node:path";
import { expect, test } from "vitest";
import { Workspace } from "../src/index.js";
import { objects, tenkay } from "./support/command.js";
import { emptyFolder } from "./support/folders.js";
import { tiny } from "./support/models.js";
import { drawRelease, pdfWith } from "./support/pdfs.js";

const release = () =>
  pdfWith((pdf) => {
    pdf.text("Quillmere Corporation (NYSE: QLM) today reported results for the first quarter ended March 31, 2025.");
    drawRelease(pdf.addPage());
  });

test("a folder's PDFs are read, and each span has its page and box", { timeout: 30_000 }, async () => {
  const [{ figures }] = objects(tenkay("segments", dirname(await release()), "--json"));
  expect(figures[0]).toMatchObject({ segment: "Pumps", value: 1250e6, page: 2, box: [473, 163, 523, 176] });
});

test("a PDF's vectors have their pages and boxes", { timeout: 30_000 }, async () => {
  const [{ chunks }] = objects(
    tenkay("embed", await release(), "--model", tiny("bert"), "--chunk-tokens", "8", "--json"),
  );
  expect(chunks[0]).toMatchObject({ page: 1, box: [118, 90, expect.any(Number), 103] });
  expect([chunks.at(-1).page, chunks.at(-1).vector.length]).toEqual([2, 16]);
});

test("a workspace stores a PDF and reads it again", { timeout: 30_000 }, async () => {
  const folder = emptyFolder();
  expect(tenkay("add", await release(), "--workspace", folder)).toMatchObject({ status: 0 });
  const workspace = await Workspace.open(folder);
  const [filing] = await workspace.filings("QLM");
  expect((await workspace.document(filing?.id ?? "")).layout).toHaveLength(2);
  await workspace.close();
});
