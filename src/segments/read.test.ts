import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { page, table } from "../../test/support/html.js";
import { context, fact, xbrlHeader } from "../../test/support/xbrl.js";
import { parseDocument } from "../document/read.js";
import { shippedModel } from "./classifier/model.js";
import { readSegments } from "./read.js";

const QUARTER = "Three Months Ended June 30, 2024";
const indent = (label) => `<td style="padding-left:12pt">${label}</td>`;
const read = (...body) => readSegments(parseDocument(page(...body)));
const brief = ({ figures }) => figures.map(({ segment, kind, metric, value }) => [segment, kind, metric, value / 1e6]);
const ofSegments = (result) => brief(result).filter(([, kind]) => kind !== "total" && kind !== "reconciling");
const unkinded = (result) => ofSegments(result).map(([segment, , metric, value]) => [segment, metric, value]);

const byRows = (first = "Marine Pumps", second = "Zorvex", amounts = [410, 275]) =>
  table(
    ["", QUARTER],
    ["Net sales:", ""],
    [indent(first), `$${amounts[0]}`],
    [indent(second), `${amounts[1]}`],
    [indent("Total net sales"), `$${amounts[0] + amounts[1]}`],
    ["Operating income (loss):", ""],
    [indent(first), "$62"],
    [indent(second), "(8)"],
    [indent("Corporate"), "(11)"],
    [indent("Total operating income"), "$43"],
  );
const SCALED = "<p><b>Segment Results</b></p><p>(in millions)</p>";

describe("layouts, on the first filing of a company never seen", () => {
  test("segments as rows, with reconciling rows and totals kept apart", () => {
    expect(brief(read(SCALED, byRows()))).toEqual([
      ["Marine Pumps", "business", "Net sales", 410],
      ["Zorvex", "business", "Net sales", 275],
      ["Total net sales", "total", "Net sales", 685],
      ["Marine Pumps", "business", "Operating income (loss)", 62],
      ["Zorvex", "business", "Operating income (loss)", -8],
      ["Corporate", "reconciling", "Operating income (loss)", -11],
      ["Total operating income", "total", "Operating income (loss)", 43],
    ]);
  });

  test("segments as columns", () => {
    const columns = table(
      ["", `<td colspan=4>${QUARTER}</td>`],
      ["", "Marine Pumps", "Zorvex", "Eliminations", "Consolidated"],
      ["Revenues", "$410", "$275", "$(15)", "$670"],
      ["Operating income", "62", "9", "(1)", "70"],
    );
    expect(brief(read(SCALED, columns)).slice(0, 5)).toEqual([
      ["Marine Pumps", "business", "Revenues", 410],
      ["Zorvex", "business", "Revenues", 275],
      ["Eliminations", "reconciling", "Revenues", -15],
      ["Consolidated", "total", "Revenues", 670],
      ["Marine Pumps", "business", "Operating income", 62],
    ]);
  });

  test("one table for each segment, beside one for the company", () => {
    const own = (name, sales, profit) =>
      `<p><b>${name}</b></p>${table(["(in millions)", QUARTER], ["Net sales", `$${sales}`], ["Operating income", `${profit}`])}`;
    expect(
      unkinded(read(own("Consolidated Results", 685, 71), own("Marine Pumps", 410, 62), own("Zorvex", 275, 9))),
    ).toEqual([
      ["Marine Pumps", "Net sales", 410],
      ["Marine Pumps", "Operating income", 62],
      ["Zorvex", "Net sales", 275],
      ["Zorvex", "Operating income", 9],
    ]);
  });

  test("a label that holds both the segment and the metric", () => {
    const rows = table(
      ["", QUARTER],
      ["Zorvex revenue", "$410"],
      ["Marine Pumps revenue", "275"],
      ["Total revenue", "$685"],
    );
    expect(unkinded(read(SCALED, rows))).toEqual([
      ["Zorvex", "revenue", 410],
      ["Marine Pumps", "revenue", 275],
    ]);
  });

  test("places are geographies, and the caption gives the metric", () => {
    const rows = table(
      ["", QUARTER],
      ["Canada", "$410"],
      ["Japan", "175"],
      ["Rest of world", "100"],
      ["Total", "$685"],
    );
    expect(ofSegments(read("<p>Net sales by region were as follows (in millions):</p>", rows))).toEqual([
      ["Canada", "geography", "Net sales", 410],
      ["Japan", "geography", "Net sales", 175],
      ["Rest of world", "geography", "Net sales", 100],
    ]);
  });

  test("a segment called by an accounting term, where it adds up to sales with a name", () => {
    expect(unkinded(read(SCALED, byRows("Zorvex", "Interest")))).toEqual([
      ["Zorvex", "Net sales", 410],
      ["Interest", "Net sales", 275],
      ["Zorvex", "Operating income (loss)", 62],
      ["Interest", "Operating income (loss)", -8],
    ]);
  });

  test("invented names and amounts come back exactly, with their periods and spans", () => {
    const name = fc.stringMatching(/^[XZ][aeiou][kvz][aeiou][lnr][ao]x$/);
    const amount = fc.integer({ min: 100, max: 899 });
    fc.assert(
      fc.property(fc.uniqueArray(name, { minLength: 2, maxLength: 2 }), fc.tuple(amount, amount), (names, amounts) => {
        const document = parseDocument(page(SCALED, byRows(names[0], names[1], amounts)));
        const found = readSegments(document).figures.slice(0, 2);
        expect(found.map((figure) => [figure.segment, figure.value, figure.periodEnd, figure.months])).toEqual(
          names.map((segment, index) => [segment, amounts[index] * 1e6, "2024-06-30", 3]),
        );
        expect(found.map(({ span }) => Number(document.source.slice(...span).replace("$", "")))).toEqual(amounts);
      }),
    );
  });
});

describe("what is not a segment figure", () => {
  test("fault 18: a cash-flow table that mentions revenue and income gives nothing, and a blank is never zero", () => {
    const cashFlows = table(
      ["(in millions)", QUARTER],
      ["Net income", "$31"],
      ["Deferred revenue", "12"],
      ["Accrued revenue share", "(4)"],
      ["Purchases of Zorvex licences", "(9)"],
      ["Net cash provided by operating activities", "$30"],
    );
    const blank = table(
      ["", "Three Months Ended June 30, 2024", "Three Months Ended June 30, 2023"],
      ["Net sales:", "", ""],
      [indent("Marine Pumps"), "$410", "$390"],
      [indent("Zorvex"), "275", ""],
    );
    expect(unkinded(read("<p><b>Statements of Cash Flows</b></p>", cashFlows, SCALED, blank))).toEqual([
      ["Marine Pumps", "Net sales", 410],
      ["Marine Pumps", "Net sales", 390],
      ["Zorvex", "Net sales", 275],
    ]);
  });

  test("a segment's heading does not claim a later table of the whole company", () => {
    const whole = table(["(in millions)", QUARTER], ["Net sales", "$685"], ["Operating income", "43"]);
    const { figures } = read(
      SCALED,
      byRows(),
      "<p><b>Zorvex</b></p><p>Zorvex had a slow spring.</p><p>Results were as follows:</p>",
      whole,
    );
    expect(figures).toHaveLength(7);
  });

  const list = (leadIn, total, ...names) =>
    `<p>${leadIn} (in millions):</p>${table(["", QUARTER], [names[0], "$410"], [names[1], "275"], [total, "$685"])}`;

  test("the split of profit between home and abroad in the note on taxes", () => {
    const places = ["United States", "International"];
    const sales = list("Net sales by region were", "Total net sales", ...places);
    const taxed = list("Income before income taxes was", "Income before income taxes", ...places);
    expect(unkinded(read(sales, taxed)).map(([, metric]) => metric)).toEqual(["net sales", "net sales"]);
  });

  test("a contractor's kinds of buyer", () => {
    const buyers = list("Revenue by customer was", "Total revenue", "U.S. government", "U.S. commercial");
    expect(read(buyers).figures).toEqual([]);
  });

  test("a release's statements are not those of a segment called by the company's name", () => {
    const rows = table(["(in millions)", QUARTER], ["Net sales", "$685"], ["Operating income", "43"]);
    const under = (heading) => read(`<p>Our ${heading} segment grew.</p><p><b>${heading}</b></p>`, rows).figures.length;
    expect([under("Zorvex Segment"), under("Zorvex Corporation")]).toEqual([2, 0]);
  });

  test("a segment's heading is spent once a table under it lists all the segments", () => {
    const bridge = table(["(in millions)", QUARTER], ["Adjusted operating income", "$54"], ["Operating income", "43"]);
    const document = parseDocument(
      page(
        "<p><b>Zorvex</b></p><p>Zorvex makes valves (in millions).</p>",
        byRows(),
        "<p>It reconciles as follows:</p>",
        bridge,
      ),
    );
    // A model that accepts every Zorvex that it is asked about.
    const { figures } = readSegments(document, { model: { ...shippedModel(), taught: new Map([["zorvex", 50]]) } });
    expect(figures.filter(({ segment }) => segment === "Zorvex").map(({ printed }) => printed)).toEqual([275, -8]);
  });

  test("costs indented under net sales are not products", () => {
    const costs = [
      ["Cost of goods sold", "700"],
      ["Marketing", "100"],
      ["Engineering", "90"],
    ].map(([label, amount]) => [indent(label), amount]);
    expect(
      read(table(["(in millions)", QUARTER], ["Net sales", "$1,200"], ...costs, ["Operating income", "310"])).figures,
    ).toEqual([]);
  });

  test("a segment's plants are not money", () => {
    const plants = table(
      ["Segment", "Plants owned", "Plants leased"],
      ["Marine Pumps", "3", "1"],
      ["Zorvex", "2", "—"],
    );
    const { figures, unscaled } = read("<p>We operate these sites.</p>", plants, SCALED, byRows());
    expect([figures.length, unscaled.length]).toEqual([7, 0]);
  });

  test("guidance is not a result", () => {
    expect(read("<p><b>Segment Outlook</b></p><p>(in millions)</p>", byRows()).figures).toEqual([]);
  });

  test("a figure with no scale is listed apart, with a warning and no value", () => {
    const { figures, unscaled, warnings } = read("<p><b>Segment Results</b></p>", byRows());
    expect([figures, unscaled[0].printed, unscaled[0].value]).toEqual([[], 410, null]);
    expect(warnings).toEqual([expect.stringContaining("scale")]);
  });

  test("tables of people, votes and places without money give nothing", () => {
    const votes = table(
      ["", "Votes For", "Votes Against"],
      ["Class I nominee", "1,204,551", "20,114"],
      ["Class II nominee", "1,190,002", "34,663"],
    );
    const plants = table(["", "Owned", "Leased"], ["Canada", "12", "3"], ["Japan", "4", "9"]);
    expect(
      read(SCALED, byRows(), "<p>Votes were cast as follows:</p>", votes, "<p>Our plants:</p>", plants).figures,
    ).toHaveLength(7);
  });
});

describe("inline XBRL", () => {
  const SEGMENT = "us-gaap:StatementBusinessSegmentsAxis";
  const header = xbrlHeader(
    context("a", { [SEGMENT]: "x:HydraulicsMember", "srt:ConsolidationItemsAxis": "us-gaap:OperatingSegmentsMember" }),
    context("b", { [SEGMENT]: "x:InterestMember" }),
    context("c", { "srt:ConsolidationItemsAxis": "us-gaap:IntersegmentEliminationMember" }),
    context("loans", { "us-gaap:FinancingReceivablePortfolioSegmentAxis": "x:ConsumerMember" }),
    context("all"),
  );

  test("tags decide what is a segment, its scale and its period; names stay as printed", () => {
    const rows = table(
      ["", "2024"],
      ["Revenues:", ""],
      [indent("Pumps &amp; Valves"), fact("a", "410")],
      [indent("Interest"), fact("b", "275")],
      [indent("Sales between us"), `(${fact("c", "15")})`],
      [indent("Total"), fact("all", "670")],
    );
    const result = read(header, rows);
    expect(brief(result)).toEqual([
      ["Pumps & Valves", "business", "Revenues", 410],
      ["Interest", "business", "Revenues", 275],
      ["Sales between us", "reconciling", "Revenues", -15],
      ["Total", "total", "Revenues", 670],
    ]);
    expect(result.figures[0]).toMatchObject({ periodEnd: "2024-12-31", months: 12, confidence: 1, evidence: "xbrl" });
  });

  test("a bank's loan portfolio is no segment", () => {
    const rows = table(["Revenue", "2024"], ["Zorvex", fact("loans", "410")], ["Total", fact("all", "410")]);
    expect(read(header, SCALED, rows).figures).toEqual([]);
  });

  test("a tagged amount in a sentence is a figure too", () => {
    expect(brief(read(header, `<p>That business sold $${fact("a", "410")} million.</p>`))).toEqual([
      ["Hydraulics", "business", "Revenues", 410],
    ]);
  });
});

describe("a release's summaries and memo rows", () => {
  const metricsIn = (title, last) =>
    ofSegments(
      read(
        `<p><b>${title}</b></p><p>(in millions)</p>`,
        table(["", QUARTER], ["Europe", "$410"], ["Asia", "275"], ["Americas", "180"], last),
      ),
    ).map(([, , metric]) => metric);

  test("a last row that repeats part of the amounts does not name their metric", () => {
    const memo = ["Total royalty revenues included above", "$97"];
    expect(metricsIn("Revenues by region", memo)).toEqual(Array(3).fill("Revenues"));
  });

  test("a metric from the caption is spelt as the table spells it", () => {
    expect(metricsIn("Summary of net sales by region", ["Net sales", "$999"])).toEqual(Array(3).fill("Net sales"));
  });

  const summary = [
    ["Net sales", "$685"],
    ["Net income", "$43"],
  ];

  test("a heading over the company's key figures is no segment", () => {
    const title = "<p><b>Key Financials</b></p><p>(in millions)</p>";
    expect(read(title, table(["", QUARTER], ...summary)).figures).toEqual([]);
  });

  test("nor is the company's own name", () => {
    const opening = "<p>iPump Inc. (NYSE: IP), a maker of pumps, today reported results.</p><p>(in millions)</p>";
    expect(read(opening, table(["", QUARTER], ["<b>iPump Inc.</b>", ""], ...summary)).figures).toEqual([]);
  });
});
