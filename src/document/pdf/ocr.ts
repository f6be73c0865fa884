import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Line, Worker } from "tesseract.js";
import { BASE_SIZE, PLAIN } from "../passage.js";
import type { TextStyle } from "../types.js";
import { boxOf, quantile, upright } from "./geometry.js";
import { turnedPng } from "./pixels.js";
import type { PageImage, Print, Size, Token } from "./types.js";

export const SCAN_DPI = 300;
export const MOST_SCAN_PIXELS = 16_000_000;

/** Tesseract's confidence runs to 100. A page read at less than this may be on its side or upside down. */
const UPRIGHT_CONFIDENCE = 65;
const SURE_CONFIDENCE = 80;
/** Line heights vary by this share with the letters on the line. */
const SIZE_NOISE = 0.25;
/** Borders and specks. */
const NOISE = /^[_|~=‘'`]+$/;

const FIGURE = /^\(?\d[\d,.]*\)?$/;
/** In digits. A point or a comma is half a digit wide, and a 1 at either end leaves some of its place blank. */
const MOST_EXCESS_WIDTH = 0.25;

/** Tesseract can miss a decimal point and still be sure. Digits are all one width, so the figure is then too wide. */
function doubtWideFigures(tokens: readonly Token[]): void {
  const figures = tokens.filter(({ text }) => FIGURE.test(text));
  const digitsIn = ({ text }: Token): number =>
    text.length - (text.match(/\D/g)?.length ?? 0) / 2 - (text.match(/^1|1$/g)?.length ?? 0) / 5;
  const widthOf = ({ left, right, style }: Token): number => (right - left) / style.size;
  const samples = figures.filter(({ text }) => text.length > 3).map((figure) => widthOf(figure) / digitsIn(figure));
  const digit = quantile(samples, 0.5) ?? Infinity;
  for (const figure of figures) figure.doubtful ||= widthOf(figure) > digit * (digitsIn(figure) + MOST_EXCESS_WIDTH);
}

async function startWorker(): Promise<Worker> {
  const { createWorker, OEM } = await import("tesseract.js");
  const data = dirname(createRequire(import.meta.url).resolve("@tesseract.js-data/eng"));
  // Left to itself it downloads the language, caches it in the working folder, and throws outside any promise.
  const options = { langPath: join(data, "4.0.0_best_int"), cacheMethod: "none", errorHandler: () => {} };
  const worker = await createWorker("eng", OEM.LSTM_ONLY, options);
  await worker.setParameters({ user_defined_dpi: String(SCAN_DPI), debug_file: "/dev/null" });
  return worker;
}

/** The words of an image that was turned upright. Its commonest type counts as `BASE_SIZE`, whatever the resolution. */
function tokensOf(lines: readonly Line[], turns: number, shown: Size): Token[] {
  const turned = turns % 2 === 0 ? shown : { width: shown.height, height: shown.width };
  const heights = lines.flatMap(({ words, rowAttributes }) => words.map(() => rowAttributes.rowHeight));
  const usual = quantile(heights, 0.5) || 1;
  const scale = BASE_SIZE / usual;
  const slopes = lines.map(({ baseline: { x0, y0, x1, y1 } }) => (y1 - y0) / (x1 - x0 || 1));
  const skew = quantile(slopes, 0.5) ?? 0;
  return lines.flatMap(({ words, baseline, rowAttributes }) => {
    const ratio = rowAttributes.rowHeight / usual;
    const size = Math.abs(ratio - 1) < SIZE_NOISE ? BASE_SIZE : Math.max(1, Math.round(ratio * BASE_SIZE));
    const style: TextStyle = { ...PLAIN, size };
    const level = (baseline.y0 + baseline.y1 - skew * (baseline.x0 + baseline.x1)) / 2;
    const onPage = (x: number, y: number) => upright([x, y], (4 - turns) % 4, turned);
    return words
      .filter(({ text }) => text.trim() !== "" && !NOISE.test(text))
      .map(({ text, confidence, bbox: { x0, y0, x1, y1 } }) => ({
        text: text.trim(),
        left: (x0 + skew * level) * scale,
        right: (x1 + skew * level) * scale,
        baseline: level * scale,
        style,
        spaced: true,
        doubtful: confidence < SURE_CONFIDENCE,
        box: boxOf(onPage(x0, y0), onPage(x1, y1), shown),
      }));
  });
}

/** Reads English from page images. Its thread starts with the first page. */
export class Ocr {
  private worker: Promise<Worker> | undefined;
  /** The pages of a scan mostly face one way. */
  private turns = 0;

  async read(image: PageImage): Promise<Print> {
    this.worker ??= startWorker();
    const worker = await this.worker;
    let best = { confidence: -1, turns: 0, lines: [] as Line[] };
    for (const turns of new Set([this.turns, 0, 3, 1, 2])) {
      const { data } = await worker.recognize(await turnedPng(image, turns), {}, { blocks: true, text: true });
      const lines = (data.blocks ?? []).flatMap(({ paragraphs }) => paragraphs.flatMap(({ lines }) => lines));
      if (data.confidence > best.confidence) best = { confidence: data.confidence, turns, lines };
      if (data.confidence >= UPRIGHT_CONFIDENCE || lines.length === 0) break;
    }
    this.turns = best.turns;
    const tokens = tokensOf(best.lines, best.turns, image);
    doubtWideFigures(tokens);
    return { tokens, rules: [] };
  }

  async close(): Promise<void> {
    await (await this.worker)?.terminate();
  }
}
