import type { Trained } from "../../models/training/fine-tuning.js";
import type { LoopOptions } from "../../models/training/loop.js";
import { type DatedProse, type PretrainOptions, pretrain } from "../../pretrain/pretrain.js";
import { plainProse } from "../../prose/prose.js";
import { jsonLines } from "../../rows/write-json-lines.js";
import { print } from "../streams.js";
import { alignColumns, printable } from "../views/text.js";
import { type SourceFlags, sourcesIn } from "./sources.js";
import { measuresIn, supervise } from "./supervise.js";

interface Flags extends PretrainOptions, SourceFlags {
  json?: boolean;
}

function summary({ history, best, model, device }: Trained): string {
  const measures = measuresIn(history);
  const rows = history.map((validation) => [
    String(validation.step),
    ...measures.map(([key]) => validation[key]?.toFixed(4) ?? ""),
  ]);
  const saved = printable(`Trained on ${device}. The weights of step ${best.step} are in ${model.name}.`);
  return `${alignColumns([["Step", ...measures.map(([, title]) => title)], ...rows], 0)}\n${saved}\n`;
}

export function showTraining(
  flags: { device?: string; json?: boolean },
  run: (options: LoopOptions) => Promise<Trained>,
): Promise<void> {
  return supervise(flags.device, async (options) => {
    const trained = await run(options);
    await print(flags.json ? jsonLines([trained]) : summary(trained));
  });
}

async function* corpusIn(paths: readonly string[], flags: Flags): AsyncGenerator<DatedProse> {
  for await (const source of sourcesIn(paths, flags)) {
    if (source.kind === "filing") yield { prose: source.prose, filed: source.fields.filed };
    else yield* source.rows.map(({ text }) => ({ prose: plainProse(text), filed: null }));
  }
}

export async function pretrainOnFilings(paths: string[], flags: Flags): Promise<void> {
  await showTraining(flags, (options) => pretrain(corpusIn(paths, flags), { ...flags, ...options }));
}
