import { readFileSync } from "node:fs";
import { readXlsx } from "hucre";
import { describe, expect, test } from "vitest";
import { clientOf } from "../support/api.js";
import {
  button,
  clickInFiling,
  eventually,
  expectAccessible,
  expectHighlight,
  hasChromium,
  shownFrame,
  useApp,
} from "./app.js";

const rowOf = (page, name) =>
  page
    .getByRole("row")
    .filter({ has: page.getByRole("rowheader", { name, exact: true }) })
    .first();
/** Of revenue. Quillmere's quarters are counted from the first of fiscal 2024. */
const cellOf = (page, name, column) => rowOf(page, name).locator(`[data-column="${column}"]`);
const selected = (page) => page.locator("[aria-selected=true]");
const expectText = (locator, text) => eventually(() => locator.textContent()).toEqual(text);

async function type(page, text) {
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

describe.runIf(hasChromium)("Segments, on the demo", () => {
  const app = useApp(async () => ["demo"]);

  test("a click or an arrow key opens a figure's source, and the address keeps the place", async () => {
    const page = await app.open("/");
    await page.getByRole("link", { name: "Quillmere Instruments Corporation", exact: true }).click();
    await cellOf(page, "Motion Control", 4).click();
    await expectHighlight(page, "226.3");
    await shownFrame(page).evaluate((frame) => Object.assign(frame.contentWindow, { isSamePage: true }));
    await page.keyboard.press("ArrowDown");
    await expectHighlight(page, "162.6");
    await page.keyboard.press("ArrowRight");
    await expectHighlight(page, "172.8");
    await page.keyboard.press("ArrowLeft");
    await expectHighlight(page, "162.6");
    expect(await shownFrame(page).evaluate((frame) => frame.contentWindow.isSamePage)).toBe(true);

    await page.reload();
    await expectText(selected(page), "162.6");
    await expectHighlight(page, "162.6");
    expect(await page.getByRole("img", { name: "Trend of Revenue" }).locator("circle").count()).toBe(4 * 8);
    expect(await page.getByRole("img", { name: "Mix of Revenue" }).locator("rect").count()).toBe(4 * 8);
    await expectAccessible(page);
  });

  test("an as-of date hides what came later, and each kind of figure looks different", async () => {
    const page = await app.open("/segments/quillmere");
    const looks = new Set();
    const lookAt = async (amount) =>
      looks.add(
        await amount
          .first()
          .locator("span")
          .evaluate((span) => {
            const { color, fontStyle, textDecorationLine } = getComputedStyle(span);
            return [color, fontStyle, textDecorationLine].join();
          }),
      );
    await lookAt(cellOf(page, "Motion Control", 4).locator(".amount"));
    await page.getByLabel("As of").fill("2025-06-01");
    await expectText(selected(page), "226.3p");
    await lookAt(selected(page).locator(".amount"));
    await page.getByLabel("As of").fill("2020-01-01");
    await page.getByText("No figures were public by Jan 1, 2020").waitFor();
    await button(page, "Export").click();
    await button(page, "CSV").click();
    await expectText(page.getByRole("alert"), expect.stringContaining("choose a later as-of date"));
    await page.keyboard.press("Escape");
    await button(page, "Clear the date").click();

    await button(page, "Years").click();
    const recast = page.getByRole("grid").locator(".recast").first();
    await lookAt(recast);
    await recast.click();
    await button(page, "History").click();
    const first = page.getByRole("region", { name: "History" }).getByRole("button").last();
    const original = await first.locator(".number").textContent();
    expect(original).not.toBe(await recast.locator("span").textContent());
    await first.click();
    await expectHighlight(page, original);
    await expectAccessible(page);

    // Without its release, the fourth quarter must be worked out.
    const { filings } = await app.get("/companies/brindlewick");
    const { id } = filings.find(({ origin }) => origin.includes("q4"));
    await fetch(app.url(`/api/filings/${id}`), { method: "DELETE" });
    await page.goto(app.url("/segments/brindlewick"));
    await lookAt(page.getByRole("grid").locator(".derived"));
    expect(looks.size).toBe(4);
  });

  test("a correction shows its gap, and outlasts a restart and a new analysis into the workbook", async () => {
    const page = await app.open("/segments/quillmere");
    await cellOf(page, "Motion Control", 5).click();
    await type(page, "2,x");
    expect(await page.getByLabel("Value", { exact: true }).evaluate((input) => input.validationMessage)).toMatch(
      /USD millions/,
    );
    await page.keyboard.press("Escape");
    await type(page, "334.5");
    await expectText(selected(page), "334.5c");
    await expectText(cellOf(page, "Gap, businesses", 5), "(100.5)");
    await expectHighlight(page, "234.0");

    await app.restart();
    await page.goto(app.url("/"));
    await page.getByRole("link", { name: /Businesses miss the total/ }).click();
    await expectText(selected(page), "(100.5)");
    await button(page, /^Corrections/).click();
    await button(page, "Analyse again").click();
    await page.getByRole("main").getByText("done", { exact: true }).waitFor();
    expect((await app.get("/jobs"))[0].result.analysed).toBe(6);
    await expectAccessible(page);
    await button(page, "Export").click();
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Excel workbook").click()]);
    expect(download.suggestedFilename()).toMatch(/^Quillmere.*\.xlsx$/);
    const [{ rows }] = (await readXlsx(readFileSync(await download.path()))).sheets;
    expect(rows.find((row) => row.includes("Motion Control"))).toContain(334_500_000);

    await button(page.getByRole("region", { name: /^Corrections/ }), "Undo").click();
    await expectText(cellOf(page, "Motion Control", 5), "234.0");
    await expectText(page.locator(".saved"), expect.stringContaining("undo “234,000,000 → 334,500,000"));
  });

  test("a segment is renamed and rejected by keyboard, and its name stays text", async () => {
    const name = "<b>Cells</b> & co";
    const page = await app.open("/segments/quillmere");
    await cellOf(page, "Energy Storage", 7).click();
    for (const key of ["Home", "Enter"]) await page.keyboard.press(key);
    await type(page, name);
    await rowOf(page, name).waitFor();
    await page.getByLabel("Name", { exact: true }).waitFor({ state: "detached" });
    await page.keyboard.press("Delete");
    await expectText(page.locator(".saved"), `Done: reject ${name}`);
    expect(await rowOf(page, name).count()).toBe(0);
    await page.keyboard.press("u");
    await expectText(page.locator(".saved"), expect.stringContaining("undo “Rejected"));
    await rowOf(page, name).waitFor();
    await page.keyboard.press("u");
    await expectText(cellOf(page, "Energy Storage", 7), "64.6");
  });

  test.each([
    ["HTML", "quillmere", 7],
    ["text", "brindlewick", 5],
  ])("a missed cell is picked from %s, and then opens as the figure's source", async (_, company, column) => {
    const label = "Cost of sales";
    const page = await app.open(`/segments/${company}`);
    await page.locator(`[data-row="0"] > [data-column="${column}"]`).click();
    await expectHighlight(page, expect.any(String));
    await button(page, "Add a figure").click();
    const number = await clickInFiling(page, `(?<=${label}\\D*)\\d[\\d,.]*`);
    await eventually(() => page.getByLabel("Segment", { exact: true }).inputValue()).toBe(label);
    await expectAccessible(page);
    await page.keyboard.press("Enter");
    await rowOf(page, label).waitFor();
    await page.reload();
    await expectText(selected(page), `${number}c`);
    await expectHighlight(page, number);
  });

  test("a cell is picked by keyboard, and Undo then passes over a colleague's later edit", async () => {
    const page = await app.open("/segments/quillmere");
    await expectHighlight(page, "234.0");
    await page.keyboard.press("p");
    await page.keyboard.type("gross profit");
    await expectHighlight(page, "197.0");
    await page.keyboard.press("ArrowDown");
    await expectHighlight(page, "187.8");
    await page.getByLabel("Find a cell").fill("$2,168.30");
    await expectHighlight(page, "2,168.3");
    for (const _ of [1, 2]) await page.keyboard.press("Enter");
    await expectText(selected(page), "2,168.3c");

    const { revision } = await app.get("/companies/quillmere/series");
    const figure = { segment: "Energy Storage", metric: "Revenue", periodEnd: "2025-05-03", months: 3 };
    await clientOf(app.url()).post("/companies/quillmere/corrections", {
      action: "set",
      ...figure,
      value: 5e7,
      revision,
    });
    await page.reload();
    await expectText(selected(page), "2,168.3c");
    await page.keyboard.press("u");
    await expectText(selected(page), "234.0");
    await expectText(cellOf(page, "Energy Storage", 4), "50.0c");
  });

  test("of two edits to one figure, the second is a conflict that keeps both values", async () => {
    const [mine, theirs] = [await app.open("/segments/quillmere"), await app.open("/segments/quillmere")];
    for (const page of [mine, theirs]) await cellOf(page, "Field Services", 6).click();
    await mine.keyboard.type("97");
    await type(theirs, "98");
    await expectText(selected(theirs), "98.0c");
    // Coming back to the tab loads the sheet again, which must not hide the other edit.
    await mine.evaluate(() => window.dispatchEvent(new Event("visibilitychange")));
    await expectText(selected(mine), "98.0c");
    await mine.keyboard.press("Enter");
    await expectText(mine.getByRole("alert"), expect.stringMatching(/set this to 98,000,000.*Q3 FY25 to 97\.0/));
    await expectAccessible(mine);
    await button(mine, "Save mine").click();
    await expectText(selected(mine), "97.0c");
  });
});
