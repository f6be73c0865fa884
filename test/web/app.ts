import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Locator, Page } from "playwright-core";
import sharp from "sharp";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { findChromium, launchChromium } from "../../scripts/chromium.js";
import { startServer } from "../../scripts/serving.js";

export const hasChromium = findChromium() !== undefined || !!process.env.CI;

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const PATIENCE = 90_000;

/** One browser and one server for a suite. `prepare` fills the workspace, and gives the command to run on it. */
export function useApp(prepare: (workspace: string) => Promise<string[]>) {
  let [browser, context, server, command, folder] = [];
  const start = () => startServer([...command, "--workspace", folder]);
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "tenkay-"));
    process.env.TENKAY_CACHE = join(folder, "cache");
    command = await prepare(folder);
    [browser, server] = await Promise.all([launchChromium(), start()]);
    context = await browser.newContext({ viewport: { width: 1024, height: 768 } });
  });
  afterAll(async () => {
    await Promise.all([browser?.close(), server?.stop()]);
    rmSync(folder, { recursive: true });
  });

  return {
    url: (path = "") => server.url + path,
    get: async (path: string) => (await fetch(`${server.url}/api${path}`)).json(),
    async restart() {
      await server.stop();
      server = await start();
    },
    /** The test fails if the page throws, breaks its policy, or asks another host for anything. */
    async open(address: string): Promise<Page> {
      const page = await context.newPage();
      const faults = [];
      page.setDefaultTimeout(PATIENCE);
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => /Content Security/.test(message.text()) && faults.push(message.text()));
      page.on("request", (request) => {
        if (!request.isNavigationRequest() && !request.url().startsWith(new URL(page.url()).origin))
          faults.push(request.url());
      });
      onTestFinished(async () => {
        await page.close();
        expect(faults).toEqual([]);
      });
      await page.goto(new URL(address, server.url).href);
      return page;
    },
  };
}

export const eventually = (read: () => unknown) => expect.poll(read, { timeout: PATIENCE, interval: 50 });
export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("button", { name, exact: true });
export const shownFrame = (page: Page) => page.locator("[data-shown=true] iframe");

/** What is highlighted in the filing, and where it begins on the screen. Null while nothing is. */
export const highlight = (page: Page) =>
  shownFrame(page).evaluate((frame: HTMLIFrameElement) => {
    const { CSS, innerWidth, innerHeight } = frame.contentWindow;
    const [range] = CSS.highlights.get("source") ?? CSS.highlights.get("passage") ?? [];
    const box = range?.getClientRects()[0];
    if (!box) return null;
    const outer = frame.getBoundingClientRect();
    const scale = outer.width / innerWidth;
    return {
      text: range.toString().replace(/\s+/g, " "),
      isInView: box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight && box.right <= innerWidth,
      clip: {
        x: outer.x + box.x * scale,
        y: outer.y + box.y * scale,
        width: box.width * scale,
        height: box.height * scale,
      },
    };
  });

export const expectHighlight = (page: Page, text: unknown) =>
  eventually(() => highlight(page)).toMatchObject({ text, isInView: true });

/** Clicks the first text that matches, and gives it. Playwright's own clicks miss in a frame that is scaled. */
export async function clickInFiling(page: Page, pattern: string): Promise<string> {
  const { x, y, text } = await shownFrame(page).evaluate((frame: HTMLIFrameElement, pattern) => {
    const runs = Array.from(frame.contentDocument.querySelectorAll("x-r"), (run) => run.firstChild as Text);
    let { index: offset, 0: text } = runs
      .map(({ data }) => data)
      .join(" ")
      .match(pattern);
    while (offset >= runs[0].length) offset -= runs.shift().length + 1;
    const range = frame.contentDocument.createRange();
    range.setStart(runs[0], offset);
    range.setEnd(runs[0], offset + text.length);
    frame.contentWindow.scrollBy(0, range.getBoundingClientRect().y - 300);
    const [box, outer] = [range.getBoundingClientRect(), frame.getBoundingClientRect()];
    const scale = outer.width / frame.contentWindow.innerWidth;
    return { x: outer.x + (box.x + box.width / 2) * scale, y: outer.y + (box.y + box.height / 2) * scale, text };
  }, pattern);
  await page.mouse.click(x, y);
  return text;
}

/** The shares of the highlight's pixels that are yellow and that are ink. */
export async function paintOf(page: Page) {
  const picture = await page.screenshot({ clip: (await highlight(page)).clip });
  const data = await sharp(picture).removeAlpha().raw().toBuffer();
  const pixels = Array.from({ length: data.length / 3 }, (_, at) => data.subarray(3 * at, 3 * at + 3));
  const share = (isCounted) => pixels.filter(isCounted).length / pixels.length;
  return { yellow: share(([r, g, b]) => r > 200 && g > 180 && b < 100), ink: share(([r]) => r < 170) };
}

/** In both themes: no serious finding by axe, and nothing wider than the window. A filing's own page is not ours. */
export async function expectAccessible(page: Page): Promise<void> {
  await page.evaluate(AXE);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
    const { violations } = await page.evaluate(() => axe.run({ iframes: false, resultTypes: ["violations"] }));
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id} ${html}`))).toEqual([]);
  }
  const overflowing = await page.evaluate(() =>
    [
      document.documentElement,
      ...document.querySelectorAll(".pane-head, .top-bar, .tabs, .scrolls:not(.sheet-scroller)"),
    ]
      .filter(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth)
      .map(({ className }) => className),
  );
  expect(overflowing).toEqual([]);
}
