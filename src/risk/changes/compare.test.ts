import fc from "fast-check";
import { expect, test } from "vitest";
import { LAST_YEAR, outlineOf, THIS_YEAR } from "../../../test/support/annual-reports.js";
import { compareRisks } from "./compare.js";
import { redline } from "./redline.js";

const compare = (later, earlier) => compareRisks(outlineOf(later), outlineOf(earlier));

test("each factor is unchanged, reworded, moved, new or dropped, and a renamed heading moves nothing", () => {
  const changes = compare(THIS_YEAR, LAST_YEAR);
  expect(
    changes.map(({ heading, title, change, movedFrom }) => [heading, title.slice(0, 12), change, movedFrom]),
  ).toEqual([
    ["Business Risks", "We face inte", "unchanged", null],
    ["Business Risks", "We depend on", "unchanged", null],
    ["Financial Risks", "Interest rat", "reworded", null],
    ["Financial Risks", "We are in de", "new", null],
    ["Financial Risks", "Our pension ", "dropped", null],
    ["Legal and Security Risks", "We may be su", "unchanged", null],
    ["Legal and Security Risks", "Hackers may ", "moved", "Business Risks"],
  ]);
  expect(changes[2].redline.filter(({ kind }) => kind !== "same")).toEqual([
    { kind: "removed", text: "$2.5 " },
    { kind: "added", text: "$4.5 " },
  ]);
});

test("a heading that was dropped whole keeps its name", () => {
  const { "Legal Risks": _, ...rest } = LAST_YEAR;
  expect(compare(rest, LAST_YEAR).at(-1)).toMatchObject({ heading: "Legal Risks", change: "dropped", span: null });
});

test("capitals, quotation marks and spacing are no change", () => {
  const [{ change }] = compare(
    { A: ["WE MAY FAIL|The Company’s  plan may fail."] },
    { A: ["We may fail.|The Company's plan may fail."] },
  );
  expect(change).toBe("unchanged");
});

test("a redline holds both texts", () => {
  const texts = fc
    .array(fc.constantFrom("we", "may", "not", "lose", "2"), { maxLength: 30 })
    .map((words) => words.join(" "));
  fc.assert(
    fc.property(texts, texts, (earlier, later) => {
      const without = (left) =>
        redline(earlier, later)
          .flatMap(({ kind, text }) => (kind === left ? [] : text.trim()))
          .join(" ");
      expect([without("added"), without("removed")]).toEqual([earlier, later]);
    }),
  );
});

test("any selections of two years' factors are each accounted for once", () => {
  const factors = fc.shuffledSubarray([...new Set([THIS_YEAR, LAST_YEAR].flatMap(Object.values).flat())], {
    minLength: 1,
  });
  fc.assert(
    fc.property(factors, factors, (later, earlier) => {
      const changes = compare({ A: later }, { B: earlier });
      const count = (keep) => changes.filter(keep).length;
      expect([count(({ span }) => span), count(({ baselineSpan }) => baselineSpan)]).toEqual([
        later.length,
        earlier.length,
      ]);
      expect(count(({ change }) => change === "unchanged")).toBe(
        later.filter((factor) => earlier.includes(factor)).length,
      );
    }),
  );
});

test.each([
  ["5%", "(5)%", "reworded"],
  ["5%", "-5%", "reworded"],
  ["$500", "€500", "reworded"],
  ["> 3", "< 3", "reworded"],
  ["2.5", "25", "reworded"],
  ["$1,500 for cyber-attacks in the U.S.", "$1500 for cyberattacks in the US", "unchanged"],
])("%s to %s is %s", (earlier, later, change) => {
  const risks = (figure) => ({
    A: [`Our margins may move.|Last year the change in our margins was ${figure} in all.`],
  });
  expect(compare(risks(later), risks(earlier))).toMatchObject([{ change }]);
});
