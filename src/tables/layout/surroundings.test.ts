import { describe, expect, it } from "vitest";
import { p, table } from "../../../test/support/html.js";
import { bold, tablesIn, wide } from "../../../test/support/tables.js";

describe("what surrounds a table", () => {
  const sales = table(["", "2024"], ["Sales", "$1"]);
  const section = (name: string) => [p(`<i>${name}</i>`), p("Demand held up. Results were as follows:"), sales];

  it("has the open headings, by their style, and the lead-in", () => {
    const [, second] = tablesIn(bold("Note 9. Segments"), ...section("Marine"), ...section("Aviation"));
    expect(second).toMatchObject({
      title: null,
      headings: ["Note 9. Segments", "Aviation"],
      leadIn: "Results were as follows:",
    });
  });

  it("takes the title from the lines right above, less period and scale", () => {
    const [read] = tablesIn(bold("Harbor Co.<br>Segment Results<br>Year Ended June 30<br>(in millions)"), sales);
    expect(read).toMatchObject({ title: "Segment Results", headings: ["Harbor Co.", "Segment Results"] });
  });

  it("takes the title from a caption inside the table", () => {
    expect(tablesIn(table([wide(2, "Sales by Region")], ["", "2024"], ["East", "$1"]))[0]?.title).toBe(
      "Sales by Region",
    );
  });

  it("lets a run-in heading lapse after the next paragraph", () => {
    const runIn = p("<b>Marine.</b> It builds boats.");
    expect(tablesIn(runIn, p("Its results follow."), sales)[0]?.headings).toEqual(["Marine"]);
    expect(tablesIn(runIn, p("We have other units."), p("All results follow."), sales)[0]?.headings).toEqual([]);
  });

  it("is no table if its one number is a ZIP code", () => {
    expect(tablesIn(table(["1 Quay Street, Portland, Maine", "04101"]))).toEqual([]);
  });

  it("is no table if it is a contents page", () => {
    expect(tablesIn(table(["Item 1. Business", "3"], ["Item 2. Properties", "9"]))).toEqual([]);
  });
});
