import { createWriteStream, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import PDFDocument from "pdfkit";
import { loadClassifier } from "../../src/classify/classifier.js";
import { readExamples } from "../../src/classify/inputs/examples.js";
import type { Example } from "../../src/classify/inputs/sample.js";
import { randomMasks } from "../../src/classify/novelty/masks.js";
import { searchMasks } from "../../src/classify/novelty/reference.js";
import { Viewer } from "../../src/classify/novelty/viewer.js";
import { prepare } from "../../src/classify/training/fine-tune.js";
import { withDefaults } from "../../src/classify/training/options.js";
import { trainClassifier } from "../../src/classify/training/train.js";
import { correlation } from "../../src/learn/statistics.js";
import type { Precision } from "../../src/models/engine.js";
import { loadModel } from "../../src/models/model.js";
import { inBench, inScratch, installPeers, output, PYTHON, peakMegabytes, round, TENKAY } from "../processes.js";
import { FINANCE_PAGES } from "./quality.js";

interface Timed {
  seconds: Record<"search" | "predict", number>;
  novelties: number[];
}

async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

/** Speed does not depend on what a classifier has learned, so it is trained briefly, on every 24th page. */
function withClassifier(work: (model: string, few: Example[], all: Example[]) => Promise<void>): Promise<void> {
  return inScratch(async (out) => {
    const all = await readExamples(FINANCE_PAGES);
    const few = all
      .filter(({ split }) => split === "train" || split === "validation")
      .filter((_, row) => row % 24 === 0);
    const marked = few.map(
      (page, row): Example => ({ ...page, label: `${row % 2}`, split: row % 3 ? "train" : "validation" }),
    );
    await trainClassifier(marked, { out, epochs: 1, detector: "avg-avg" });
    await work(out, marked, all);
  });
}

async function timeTenkay(folder: string, few: Example[], pages: Example[], precision: Precision): Promise<Timed> {
  const model = await loadModel(folder);
  const { reading, passages } = await prepare(few, withDefaults({ out: folder, model, precision }, true));
  const classifier = await loadClassifier(model, { precision });
  await classifier.predict(["Warm up."]);
  const search = await secondsOf(() => searchMasks(model, new Viewer(model, reading, {}), passages, {}));
  let novelties: number[] = [];
  const predict = await secondsOf(async () => {
    novelties = (await classifier.predict(pages)).map(({ novelty }) => novelty);
  });
  return { seconds: { search, predict }, novelties };
}

/** The same 25 masks on the same pages, and then the prediction of the test pages. */
export function pageSpeed(): Promise<void> {
  installPeers("models");
  return withClassifier(async (model, few, all) => {
    const pages = all.filter(({ split }) => split === "test");
    const texts = (wanted: string): string[] => few.flatMap(({ split, text }) => (split === wanted ? text : []));
    const masks = randomMasks((await loadModel(model)).architecture, {});
    const job = {
      model,
      masks,
      train: texts("train"),
      validation: texts("validation"),
      pages: pages.map(({ text }) => text),
    };
    const timed: Record<string, Timed> = {};
    for (const precision of ["fp32", "int8"] as const) {
      writeFileSync(join(model, "job.json"), JSON.stringify({ ...job, precision }));
      const peer = output([PYTHON, "-W", "ignore", inBench("peers/time_pages.py"), join(model, "job.json")]);
      timed[`PyTorch ${precision}`] = JSON.parse(peer);
      timed[`Tenkay ${precision}`] = await timeTenkay(model, few, pages, precision);
    }
    const exact = timed["PyTorch fp32"] as Timed;
    console.table(
      Object.entries(timed).map(([engine, { seconds, novelties }]) => ({
        engine,
        [`search of ${few.length} pages, s`]: round(seconds.search, 1),
        "search, times": round(exact.seconds.search / seconds.search),
        "ms a page": round((1000 * seconds.predict) / pages.length, 0),
        "page, times": round(exact.seconds.predict / seconds.predict),
        "novelty's correlation": round(correlation(novelties, exact.novelties), 4),
      })),
    );
  });
}

/** The command's peak memory on PDFs that are printed from the words of the same 100 real pages, so that only length differs. */
export function pageMemory(): Promise<void> {
  return withClassifier(async (model, _, all) => {
    const table = [];
    for (const pages of [100, 300, 1000]) {
      const [pdf, path] = [new PDFDocument({ autoFirstPage: false }), join(model, "pages.pdf")];
      for (let page = 0; page < pages; page++)
        pdf
          .addPage()
          .fontSize(7)
          .text(all[page % 100]?.text ?? "", { height: 650 });
      pdf.end();
      await pipeline(pdf, createWriteStream(path));
      let peak = 0;
      const seconds = await secondsOf(async () => {
        peak = peakMegabytes([...TENKAY, "classify", "predict", model, path, "--json"]);
      });
      table.push({ pages, "peak MB": round(peak, 0), seconds: round(seconds, 1) });
    }
    console.table(table);
  });
}
