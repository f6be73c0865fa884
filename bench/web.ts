import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import type { Browser } from "playwright-core";
import { launchChromium } from "../scripts/chromium.js";
import { CORPUS } from "../scripts/corpus.js";
import { startServer } from "../scripts/serving.js";
import { inScratch, output, round, TENKAY } from "./processes.js";

/** The corpus's largest 10-K, of 4.0 MB. */
const FILING = "10-K/gm-10-k-2023-12-31.htm.gz";
const VIEWPORT = { width: 1440, height: 900 };
const [OPENINGS, MOVES] = [5, 60];
/** Between moves, as a reader would leave. */
const PAUSE = 250;

const quantile = (times: number[], share: number): number =>
  times.toSorted((a, b) => a - b)[Math.floor(share * times.length)] as number;

/** From the start of the navigation to the end of the first frame that is drawn after the load. */
async function timeOpening(browser: Browser, path: string): Promise<number> {
  const page = await browser.newPage({ viewport: VIEWPORT, offline: true });
  await page.addInitScript(
    `window.opened = new Promise((done) => addEventListener("load", () =>
      requestAnimationFrame(() => setTimeout(() => done(performance.now())))))`,
  );
  await page.goto(pathToFileURL(path).href);
  return page.evaluate<number>("opened").finally(() => page.close());
}

const TIME_FIRST_HIGHLIGHT = `new Promise(function look(done) {
  if (document.querySelector("iframe")?.contentWindow.CSS.highlights.has("source")) done(performance.now());
  else setTimeout(look, 20, done);
})`;

/** From the key's own time to the end of the first frame in which another number is highlighted, in view. Null where there is none to move to. */
const TIME_NEXT_MOVE = `{
  const view = document.querySelector("iframe").contentWindow;
  const marked = () => [...(view.CSS.highlights.get("source") ?? [])][0];
  const selected = () => document.querySelector("[aria-selected=true]");
  const [before, from] = [marked(), selected()];
  window.moved = new Promise((done, fail) => addEventListener("keydown", ({ timeStamp }) => {
    const scrolled = view.scrollY;
    function look() {
      const isFigure = document.querySelector("[aria-selected=true] .amount");
      if (!isFigure) return done(null);
      if (performance.now() - timeStamp > 2000)
        return selected() === from ? done(null) : fail(new Error("a move highlighted nothing: " + location.href));
      const box = marked() !== before && marked()?.getBoundingClientRect();
      if (!box || box.top < 0 || box.bottom > view.innerHeight) return requestAnimationFrame(look);
      setTimeout(() => done({ time: performance.now() - timeStamp, isJump: view.scrollY !== scrolled }));
    }
    requestAnimationFrame(look);
  }, { once: true, capture: true }));
  undefined;
}`;

interface Move {
  time: number;
  isJump: boolean;
}

async function timeMoves(browser: Browser, url: string): Promise<{ first: number; moves: Move[] }> {
  const page = await browser.newPage({ viewport: VIEWPORT });
  await page.goto(`${url}/segments/GM?months=12`);
  const first = await page.evaluate<number>(TIME_FIRST_HIGHLIGHT);
  const moves: Move[] = [];
  for (let press = 0; press < MOVES; press++) {
    await page.waitForTimeout(PAUSE);
    await page.evaluate(TIME_NEXT_MOVE);
    await page.keyboard.press(press < MOVES / 2 ? "ArrowDown" : "ArrowUp");
    const move = await page.evaluate<Move | null>("moved");
    if (move) moves.push(move);
  }
  return { first, moves };
}

/** Moving between a large filing's figures in the web app, beside opening that file in the same browser. */
export function webMoves(): Promise<void> {
  return inScratch(async (folder) => {
    const [path, workspace] = [join(folder, "filing.htm"), ["--workspace", join(folder, "workspace")]];
    writeFileSync(path, gunzipSync(readFileSync(join(CORPUS, FILING))));
    output([...TENKAY, "add", path, ...workspace]);
    const [browser, server] = [await launchChromium(), await startServer(["serve", ...workspace])];
    try {
      const openings: number[] = [];
      while (openings.length < OPENINGS) openings.push(await timeOpening(browser, path));
      const [opening, { first, moves }] = [quantile(openings, 0.5), await timeMoves(browser, server.url)];
      const row = (times: number[], share: number): object => {
        const time = quantile(times, share);
        return { count: times.length, ms: round(time, 0), "of opening": round(time / opening, 3) };
      };
      const [all, jumps] = [moves, moves.filter(({ isJump }) => isJump)].map((some) => some.map(({ time }) => time));
      console.table({
        "Chromium opens the file": row(openings, 0.5),
        "The app's first highlight": row([first], 0),
        "A move, median": row(all as number[], 0.5),
        "A move, 95th percentile": row(all as number[], 0.95),
        "A move that scrolls, median": row(jumps as number[], 0.5),
      });
    } finally {
      await Promise.all([browser.close(), server.stop()]);
    }
  });
}
