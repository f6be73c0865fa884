import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readDocument, readSegments } from "../src/index.js";

// Written from the numbers that the examples were made from, not from any parser's output.
const expected = JSON.parse(readFileSync("test/example-figures.json", "utf8"));
const isSegment = ({ kind }) => kind !== "total" && kind !== "reconciling";

describe.each(Object.entries(expected))("%s", (file, { figures: wanted }) => {
  test.each(["with its tags", "without tags"])("every segment's revenue and profit is found, %s", async (tags) => {
    const document = await readDocument(file);
    const { figures } = readSegments(tags === "with its tags" ? document : { ...document, facts: [] });
    const missing = wanted.filter(
      ([segment, metric, , periodEnd, months, value]) =>
        !figures.some(
          (figure) =>
            isSegment(figure) &&
            [figure.segment, figure.periodEnd, figure.months, figure.value].join() ===
              [segment, periodEnd, months, value].join() &&
            figure.metric.toLowerCase().includes(metric.toLowerCase()),
        ),
    );
    expect(missing).toEqual([]);
  });

  test("nothing else is called a segment, and each span holds the printed number", async () => {
    const document = await readDocument(file);
    const { figures, warnings } = readSegments(document);
    expect(warnings).toEqual([]);
    const names = new Set(wanted.map(([segment]) => segment));
    expect(
      figures.filter((figure) => isSegment(figure) && !names.has(figure.segment)).map(({ segment }) => segment),
    ).toEqual([]);
    for (const { span, printed } of figures.filter((figure) => figure.printed !== 0)) {
      expect(Number(document.source.slice(...span).replace(/[^\d.]/g, ""))).toBe(Math.abs(printed));
    }
  });
});
