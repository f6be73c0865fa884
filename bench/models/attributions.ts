import { createExplainer } from "../../src/index.js";
import { difference } from "../../test/support/parity.js";
import { BART } from "./jobs.js";

const TEXT = "The company is a leading {AI|} {lending|} marketplace.";
const LABELS = "Technology,Finance,Healthcare,Consumer Goods,Energy,Others";
/** Of each phrase, for technology and then for finance. */
const REFERENCES = [
  { source: "the paper", labels: LABELS, expected: [0.55, -0.22, -0.31, 0.48], tolerance: 0.01 },
  {
    source: "transformers' pipeline",
    labels: LABELS.toLowerCase(),
    expected: [0.72959, -0.22107, -0.40315, 0.5361],
    tolerance: 1e-4,
  },
];

export async function attributions(): Promise<void> {
  for (const { source, labels, expected, tolerance } of REFERENCES) {
    const explainer = await createExplainer({ model: BART, labels: labels.split(",") });
    const { outputs } = await explainer.explain(TEXT).finally(explainer.release);
    const values = outputs.slice(0, 2).flatMap((output) => output.attributions.map(({ value }) => value));
    const size = difference(values, expected);
    console.log(`${values.map((value) => value.toFixed(3)).join(", ")}: within ${size.toExponential(1)} of ${source}`);
    if (!(size < tolerance)) throw new Error(`BART's attributions are not within ${tolerance} of ${source}`);
  }
}
