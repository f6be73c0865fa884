import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { startServer } from "../../scripts/serving.js";
import { trainClassifier } from "../../src/classify/training/train.js";
import { trainForecaster } from "../../src/forecast/train.js";
import { sum } from "../../src/learn/vectors.js";
import { CONTACT } from "../support/edgar.js";
import { emptyFolder, fileWith } from "../support/folders.js";
import { edgarListing, RELEASES } from "../support/followed-company.js";
import { asForecastRows, plantedRows } from "../support/forecasts.js";
import { risesAndFalls, tiny } from "../support/models.js";
import { pdfWith } from "../support/pdfs.js";
import { button, eventually, expectAccessible, expectHighlight, hasChromium, shownFrame, useApp } from "./app.js";

const numberIn = (text) => Number(text.replace("−", "-").match(/-?[\d.]+/)[0]);
const numbersIn = async (locator) => (await locator.allTextContents()).map(numberIn);
const stat = async (page, name) => numberIn(await page.locator(`dt:text-is("${name}") + dd`).textContent());
const opening = (text) => expect.stringContaining(text.trim().slice(0, 20));

describe.runIf(hasChromium)("the views", () => {
  const app = useApp(async (workspace) => {
    const [model, models] = [tiny("bert"), join(workspace, "models")];
    const quick = { model, pooling: "mean", precision: "fp32", rates: [0.01], epochs: 1, threads: 1 };
    await trainForecaster(asForecastRows(plantedRows(60)), { ...quick, out: join(models, "volatility") });
    // A model this small tells little apart, so it must be strict to flag any page.
    const strict = { model, accept: 0.5, maxSteps: 1, threads: 1 };
    await trainClassifier(risesAndFalls(40), { ...strict, out: join(models, "kinds") });
    return ["demo", "--explain-model", tiny("bart"), "--headings-model", model];
  });

  test("Home: from empty, follows a ticker, cancels, takes files, and says when the server is gone", async () => {
    const edgar = await edgarListing(RELEASES[0], RELEASES[1]);
    const server = await startServer(["serve", "--workspace", emptyFolder(), "--edgar-url", edgar.url]);
    onTestFinished(server.stop);
    const page = await app.open(`${server.url}/segments`);
    await page.getByText("No companies yet").waitFor();
    await page.getByRole("main").getByRole("link", { name: "Home" }).click();
    const card = (name) => page.getByRole("region", { name });

    edgar.routes[RELEASES[1].path] = () => {};
    await page.getByLabel("Tickers").fill("QLMR");
    await button(page, "Follow on EDGAR").click();
    await page.getByLabel("Organisation and email").fill(CONTACT);
    await expectAccessible(page);
    await button(page, "Save and follow").click();
    await card("Companies").getByText("Following").waitFor();
    await card("Add filings").getByRole("progressbar").waitFor();
    await expectAccessible(page);
    await button(card("Add filings"), "Cancel").click();
    await card("Add filings").getByText("cancelled").waitFor();

    await button(page, "Change the SEC contact").click();
    await page.getByLabel("Organisation and email").fill("Other desk@other.example");
    await button(page, "Save").click();
    await page.getByTitle("Other desk@other.example").waitFor();

    const unnamed = fileWith(new TextEncoder().encode("Sales rose in the quarter."), "note.txt");
    const files = ["examples/brindlewick/2025-10-k.txt", unnamed, fileWith(new Uint8Array(64), "zeros.bin")];
    await page.locator("input[type=file]").setInputFiles(files);
    await card("Add filings").getByText("2 added, 1 failed").waitFor();
    await card("Add filings")
      .getByText(/note\.txt”: it names no company/)
      .waitFor();
    await page.getByRole("link", { name: "Open the segments of BRINDLEWICK FOODS INC" }).waitFor();
    await card("Add filings")
      .getByText(/zeros\.bin/)
      .waitFor();
    await card("Latest filings")
      .getByRole("link", { name: /10-K.*BRINDLEWICK/ })
      .click();
    await button(page, /^1A/).click();
    await expectHighlight(page, expect.stringMatching(/risk factors/i));
    await expectAccessible(page);

    await server.stop();
    await page.getByRole("link", { name: "Pages" }).click();
    await eventually(() => page.getByRole("alert").textContent()).toMatch(/check that tenkay serve is running/);
  });

  test("Search opens each passage in its filing", async () => {
    const page = await app.open("/");
    await page.getByText("These are example filings").waitFor();
    await page.keyboard.press("/");
    await page.keyboard.type("tariffs\n");
    await page.locator("button.entry").nth(1).click();
    expect(await page.locator("[aria-current] mark").first().textContent()).toMatch(/tariff/i);
    await expectHighlight(page, expect.stringMatching(/tariff/i));
    await expectAccessible(page);
  });

  test("Compare: growth and margins by sector or by company, and risk under unified headings", async () => {
    const page = await app.open("/compare?scorer=volatility");
    const companies = () => page.locator("tr.company a").allTextContents();
    await eventually(companies).toHaveLength(2);
    await page.getByLabel("Sector").selectOption("38");
    await eventually(companies).toEqual(["Quillmere Instruments Corporation"]);
    await page.getByLabel("Add a company").selectOption({ label: "BRINDLEWICK FOODS INC" });
    await eventually(companies).toHaveLength(2);
    const figures = page.getByRole("row", { name: /Sensing & Analytics/ }).getByRole("button");
    expect(await figures.allTextContents()).toEqual(["186.7M", "32.8%", "+11.1%", "22.4%"]);
    await figures.last().click();
    await expectHighlight(page, "41.8");
    await expectAccessible(page);

    await button(page, "Risk").click();
    await button(page, "Score the risk").click();
    await page.locator(".heat").getByRole("button").first().click();
    expect(await page.locator(".heat tbody tr").count()).toBe(8 + 1);
    await expectHighlight(page, opening(await page.locator(".entry[aria-current] .clamped").textContent()));
    await expectAccessible(page);
  });

  test("Risk: the waterfall adds up and opens into the filing, and the change has its redline", async () => {
    const page = await app.open("/risk/quillmere?scorer=volatility");
    const chosen = page.locator(".entry[aria-current] .clamped");
    await button(page, "Score the risk").click();
    await page.locator(".entry.heading").first().click();
    const [start, end] = await numbersIn(page.locator(".entry.strong .figure.number"));
    expect(start + sum(await numbersIn(page.locator(".entry.heading .track + .figure")))).toBeCloseTo(end, 1);
    expect(await stat(page, "Risk score")).toBe(end);
    for (const _ of [1, 2]) await page.keyboard.press("ArrowDown");
    expect(await chosen.textContent()).toBe(await page.locator(".entry.factor .clamped").nth(1).textContent());
    await expectHighlight(page, opening(await chosen.textContent()));
    expect(await page.getByRole("img", { name: /Fi\+/ }).locator("circle").count()).toBeGreaterThan(4);
    await expectAccessible(page);

    await button(page, "Since last year").click();
    await button(page, "Score the change").click();
    expect((await stat(page, "Risk score")) - (await stat(page, "Change"))).toBeCloseTo(
      (await numbersIn(page.locator(".entry.strong .figure.number")))[0],
      1,
    );

    await button(page, "Redline").click();
    await button(page, /^reworded/)
      .first()
      .click();
    await expectHighlight(page, expect.stringContaining((await page.locator("ins").first().textContent()).trim()));
    await button(page, "Last year").click();
    await page.getByRole("link", { name: "10-K · Feb 1, 2025" }).waitFor();
    await expectHighlight(page, expect.any(String));
    await expectAccessible(page);
  });

  test("Risk: a sentence is explained, with its words coloured", async () => {
    const page = await app.open("/risk/quillmere?tab=explain");
    await page.getByLabel("Sentence").fill("net sales <i>fell</i>");
    await button(page, "Explain").click();
    expect(await page.locator(".words").textContent()).toBe("net sales <i>fell</i>");
    const colours = await page
      .locator(".words span")
      .evaluateAll((words) => words.map(({ style }) => style.background));
    expect(new Set(colours).size).toBeGreaterThan(1);
    await expectAccessible(page);
  });

  test("Forecast: the prediction beside its baselines, and the filing shaded", async () => {
    const page = await app.open("/forecast/quillmere?item=7");
    await page.getByLabel("Previous value").fill("-3.25");
    await button(page, "Forecast").click();
    const prediction = await stat(page, "Forecast of target");
    const methods = page.getByRole("region", { name: "Forecast" }).locator(".entry");
    expect(await numbersIn(methods.filter({ hasText: "chosen" }).locator(".figure"))).toEqual([prediction]);
    expect(await numbersIn(methods.filter({ hasText: "baseline" }).locator(".figure"))).toContain(-3.25);
    const shades = () => shownFrame(page).evaluate((frame) => [...frame.contentWindow.CSS.highlights.keys()]);
    await eventually(shades).toContainEqual(expect.stringMatching(/^shade-?5$/));
    const passage = page.getByRole("region", { name: "What mattered" }).locator("button.entry").first();
    await passage.click();
    await expectHighlight(page, opening((await passage.locator(".clipped").textContent()).split(" ")[0]));
    await expectAccessible(page);
  });

  test("Pages: dropped pages are sorted, the unfamiliar first, and one key labels each", async () => {
    const texts = ["net sales rose", "Quarterly zebra crossing 12,345 ?!", "we may fell", "profit rose on the net"];
    const pdf = await pdfWith((made) => texts.map((text) => made.addPage().text(text)), { autoFirstPage: false });
    const page = await app.open("/pages");
    await page.locator("input[type=file]").setInputFiles(pdf);
    await eventually(() => page.locator(".thumbnail img").count()).toBe(texts.length);
    const ids = await page.locator(".thumbnail").evaluateAll((all) => all.map(({ value }) => value));
    const { pages, summary } = await app.get("/pages");
    const isUnfamiliar = ids.map((id) => pages.find((one) => one.id === id).unfamiliar);
    expect(isUnfamiliar).toContain(true);
    expect(isUnfamiliar).toEqual(isUnfamiliar.toSorted().reverse());

    await button(page, `2 ${summary.labels[1].label}`).waitFor();
    for (const key of ["2", "1", "ArrowLeft", "u", "ArrowRight"]) await page.keyboard.press(key);
    await page.getByLabel("A new class").fill("Cover");
    await page.keyboard.press("Enter");
    const saved = async () =>
      (await app.get("/pages")).pages
        .sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id))
        .map(({ corrected }) => corrected);
    await eventually(saved).toEqual([summary.labels[1].label, null, "Cover", null]);
    await button(page, `${summary.labels.length + 1} Cover`).waitFor();
    await expectAccessible(page);
  });
});
