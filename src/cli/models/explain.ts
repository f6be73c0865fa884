import type { ZeroShotOptions } from "../../classify/zero-shot.js";
import { createExplainer, type ExplainOptions, type Explanation } from "../../explain/explainer.js";
import { phrasingOf } from "../../explain/phrases.js";
import { jsonLines } from "../../rows/write-json-lines.js";
import { onProgress } from "../progress.js";
import { print } from "../streams.js";
import { barsOf, margin, signed } from "../views/bars.js";
import { alignColumns, printable, shorten } from "../views/text.js";
import { announce } from "./announce.js";

interface Flags extends Partial<ZeroShotOptions>, ExplainOptions {
  json?: boolean;
}

function outputText({ label, value, baseline, attributions }: Explanation["outputs"][number]): string {
  const bars = barsOf(attributions.map(({ value }) => value));
  const rows = attributions.map(({ feature, against, value, interval }, index) => [
    shorten(against ? `${feature} | ${against}` : feature),
    bars[index] as string,
    `${signed(value, 3)} ${margin(interval, 3)}`.trim(),
  ]);
  return alignColumns([[label, `from ${baseline.toFixed(3)}`, `to ${value.toFixed(3)}`], ...rows], 2);
}

export async function explain(text: string, flags: Flags): Promise<void> {
  // A stray brace is reported before any model is downloaded.
  phrasingOf(text);
  const explainer = await createExplainer({ ...flags, onProgress });
  announce(explainer.engine);
  const result = await explainer.explain(text, flags);
  if (flags.json) return print(jsonLines([{ ...result, ...explainer.engine }]));
  const texts = [`Text      ${result.text}`, `Baseline  ${result.baselineText}`].map(printable).join("\n");
  await print(`${texts}\n\n${result.outputs.map(outputText).join("\n")}`);
}
