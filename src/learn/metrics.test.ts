import fc from "fast-check";
import { expect, test } from "vitest";
import { classScores, thresholdForRecall } from "./metrics.js";

test("precision, recall and F1 are those of the positive class", () => {
  const judgements = ["11", "11", "11", "10", "10", "01", "00"].map(([truth, predicted]) => ({
    truth: truth === "1",
    predicted: predicted === "1",
  }));
  expect(classScores(judgements)).toEqual({ precision: 3 / 4, recall: 3 / 5, f1: 2 / 3 });
});

test("a threshold keeps the recall asked for, and no higher one does", () => {
  fc.assert(
    fc.property(fc.array(fc.integer(), { minLength: 1 }), fc.integer({ min: 1, max: 64 }), (scores, parts) => {
      const recall = parts / 64;
      const threshold = thresholdForRecall(scores, recall);
      expect(scores.filter((score) => score >= threshold).length).toBeGreaterThanOrEqual(recall * scores.length);
      expect(scores.filter((score) => score > threshold).length).toBeLessThan(recall * scores.length);
    }),
  );
});
