import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fitTemperature } from "../../learn/calibration.js";
import { silhouette } from "../../learn/silhouette.js";
import { mean } from "../../learn/vectors.js";
import { Random } from "../../tensor/random.js";
import { DETECTORS } from "./detectors.js";
import { mahalanobis } from "./distances.js";
import { bestMasks, randomMasks } from "./masks.js";
import { separationOf, thresholdAccepting } from "./separation.js";

// Written by bench/reference/novelty.py.
const REFERENCE = JSON.parse(readFileSync("test/fixtures/references/novelty.json", "utf8"));
const rowsOf = (views) =>
  views.head.map((_, row) =>
    Object.fromEntries(Object.entries(views).map(([view, rows]) => [view, Float32Array.from(rows[row])])),
  );
const [train, validation, probes] = [REFERENCE.train, REFERENCE.validation, REFERENCE.probes].map(rowsOf);
const FAMILIAR = { ...REFERENCE, train, validation };

function expectScores(novelty, expected) {
  expect(probes.map(novelty)).toEqual(expected.map((score) => expect.closeTo(score, 3)));
}

test.each(Object.entries(REFERENCE.pytorchOod))("%s gives pytorch-ood's scores", (name, expected) => {
  expectScores(DETECTORS[name].fit(FAMILIAR), expected);
});

test("without shrinkage, Mahalanobis gives pytorch-ood's scores", () => {
  expectScores(mahalanobis("first", 0)(FAMILIAR), REFERENCE.unshrunk);
});

test.each(Object.entries(REFERENCE.scikitLearn))(
  "%s gives the scores worked out with scikit-learn",
  (name, expected) => {
    expectScores(DETECTORS[name].fit(FAMILIAR), expected);
  },
);

test("with fewer rows than dimensions, the covariance is Ledoit and Wolf's", () => {
  expectScores(DETECTORS.mahalanobis.fit({ ...FAMILIAR, train: train.slice(0, 9) }), REFERENCE.fromNineRows);
});

test("every detector gives finite scores, however few or alike the familiar rows are", () => {
  fc.assert(
    fc.property(fc.integer(), fc.integer({ min: 2, max: 9 }), fc.constantFrom(0, 1e-4, 1), (seed, count, noise) => {
      const random = new Random(seed);
      const drawn = (label, spread) => {
        const vector = Float32Array.from(
          { length: 16 },
          (_, at) => (at % 2 === label ? 1 : 0) + spread * random.normal(),
        );
        const views = ["head", "first", "average", "pretrained", "maskedFirst", "maskedAverage"].map((view) => [
          view,
          vector,
        ]);
        return { ...Object.fromEntries(views), logits: vector.slice(0, 2).map((logit) => 500 * logit) };
      };
      const labels = Array.from({ length: count }, (_, row) => row % 2);
      const weights = [0, 1].map((label) => Array.from({ length: 16 }, (_, at) => (at === label ? 500 : 0)));
      const familiar = {
        train: labels.map((label) => drawn(label, noise)),
        validation: [drawn(0, noise)],
        labels,
        weights,
        biases: [0, 0],
      };
      const [near, far] = [familiar.train[0], drawn(0, 50)];
      for (const detector of Object.values(DETECTORS))
        expect([near, far].map(detector.fit(familiar)).filter((score) => !Number.isFinite(score))).toEqual([]);
      const distance = DETECTORS["avg-avg"].fit(familiar);
      expect(distance(far)).toBeGreaterThan(distance(near));
    }),
    { numRuns: 40 },
  );
});

test("AUROC and FPR, with ties, the silhouette and the temperature are scikit-learn's and SciPy's", () => {
  const { scores, auroc, fpr } = REFERENCE.separation;
  expect(separationOf(scores)).toEqual({ auroc: expect.closeTo(auroc, 9), fpr: expect.closeTo(fpr, 9) });
  expect(silhouette(REFERENCE.validation.first, REFERENCE.truths)).toBeCloseTo(REFERENCE.silhouette, 5);
  expect(fitTemperature(REFERENCE.validation.logits, REFERENCE.truths)).toBeCloseTo(REFERENCE.temperature, 5);
});

test.each([0.8, 0.95])("a threshold set on 39 scores accepts %d of new ones, on average", (share) => {
  const random = new Random("threshold", share);
  // A uniform score is the share of new scores that it accepts.
  const accepted = Array.from({ length: 2000 }, () =>
    thresholdAccepting(
      Array.from({ length: 39 }, () => random.uniform()),
      share,
    ),
  );
  expect(mean(accepted)).toBeCloseTo(share, 2);
});

test("the search tries 25 masks of 10% and 20% of each layer's heads, and keeps the 5 with the nearest neighbours", async () => {
  const masks = randomMasks({ layers: 12, heads: 12 }, {});
  expect(masks.map((mask) => [...new Set(mask.map((heads) => new Set(heads).size))])).toEqual(
    masks.map((_, trial) => [1 + (trial % 2)]),
  );
  expect(new Set(masks.map(String)).size).toBe(25);
  const shiftOf = (mask) => (masks.indexOf(mask) * 7) % 25;
  const best = await bestMasks(
    masks,
    async (mask) => ({
      train: train.map(({ first }) => [...first, 0]),
      validation: validation.map(({ first }) => [...first, shiftOf(mask)]),
    }),
    {},
  );
  expect(best.map(({ mask }) => shiftOf(mask))).toEqual([0, 1, 2, 3, 4]);
  expect(best[0].similarity).toBeCloseTo(REFERENCE.similarity, 5);
});
