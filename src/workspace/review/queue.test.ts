import { expect, test } from "vitest";
import { workspaceWith } from "../../../test/support/workspace.js";

const CLASSIFIER = { engine: { model: { name: "models/sorter" } }, labels: ["Invoice", "Letter"] };
const sorted = (novelty, image) => ({
  input: { page: 1, text: "", words: [], image: Uint8Array.of(image) },
  prediction: { label: "Invoice", confidence: 0.5, novelty, unfamiliar: novelty > 1, nearest: [] },
});

test("wordless scans of one name are kept apart, and sorting one again keeps its correction", async () => {
  const { pages } = await workspaceWith();
  const first = await pages.keep(CLASSIFIER, "a/scan.png", sorted(2, 1));
  const second = await pages.keep(CLASSIFIER, "b/scan.png", sorted(0.5, 2));
  await pages.relabel(first, " letter");
  await pages.keep(CLASSIFIER, "a/scan.png", sorted(3, 1));
  expect((await pages.list()).map(({ id, novelty, corrected }) => [id, novelty, corrected])).toEqual([
    [second, 0.5, null],
    [first, 3, "Letter"],
  ]);
  expect(await pages.list({ label: "LETTER" })).toMatchObject([{ id: first }]);
  expect(await pages.picture(second)).toEqual(Uint8Array.of(2));
  expect(await pages.summary()).toMatchObject({ pages: 2, waiting: 0, labels: [{ pages: 1 }, { pages: 1 }] });
});
