import { constants } from "node:os";
import { type ExampleOptions, readExamples } from "../../classify/examples.js";
import { trainClassifier } from "../../classify/train.js";
import type { Trained } from "../../models/training/fine-tuning.js";
import type { LoopOptions } from "../../models/training/loop.js";
import type { Validation } from "../../models/training/state.js";
import { type DatedProse, type PretrainOptions, pretrain } from "../../pretrain/pretrain.js";
import { plainProse } from "../../prose/prose.js";
import { jsonLines } from "../../rows/write-json-lines.js";
import { clearProgress, note, onProgress } from "../progress.js";
import { print } from "../streams.js";
import { alignColumns, printable } from "../views/text.js";
import { type SourceFlags, sourcesIn } from "./sources.js";

interface Flags extends PretrainOptions, ExampleOptions, SourceFlags {
  json?: boolean;
}

const MEASURES = {
  trainingLoss: "Training loss",
  loss: "Validation loss",
  accuracy: "Accuracy",
  wordLoss: "Word loss",
  nextLoss: "Next-sentence loss",
};

const measuresIn = (history: readonly Validation[]): [key: string, title: string][] =>
  Object.entries(MEASURES).filter(([key]) => history.some((validation) => key in validation));

function summary({ history, best, model, device }: Trained): string {
  const measures = measuresIn(history);
  const rows = history.map((validation) => [
    String(validation.step),
    ...measures.map(([key]) => validation[key]?.toFixed(4) ?? ""),
  ]);
  const saved = printable(`Trained on ${device}. The weights of step ${best.step} are in ${model.name}.`);
  return `${alignColumns([["Step", ...measures.map(([, title]) => title)], ...rows], 0)}\n${saved}\n`;
}

/** Shows a run's progress and result. Once it takes steps, Ctrl-C saves its state before it stops. */
async function supervise(flags: Flags, run: (options: LoopOptions) => Promise<Trained>): Promise<void> {
  const controller = new AbortController();
  let isGuarded = false;
  function guard(): void {
    isGuarded = true;
    note(`training on ${flags.device} in fp32`);
    // A repeat is ignored, because npx passes on a signal that the terminal has already sent.
    for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => controller.abort(signal));
  }
  try {
    const trained = await run({
      signal: controller.signal,
      onProgress(progress) {
        if (progress.activity === "training" && !isGuarded) guard();
        onProgress(progress);
      },
      onResume: (step) => note(`resuming after step ${step}`),
      onValidation(validation) {
        const figures = measuresIn([validation]).map(
          ([key, title]) => `${title.toLowerCase()} ${validation[key]?.toFixed(4)}`,
        );
        note(`step ${validation.step}: ${figures.join(", ")}`);
      },
    });
    await print(flags.json ? jsonLines([trained]) : summary(trained));
  } catch (error) {
    clearProgress();
    if (error !== controller.signal.reason) throw error;
    note("stopped; run the same command to go on");
    process.exitCode = 128 + constants.signals[error as NodeJS.Signals];
  }
}

export async function trainOnRows(paths: string[], flags: Flags): Promise<void> {
  const examples = (await Promise.all(paths.map((path) => readExamples(path, flags)))).flat();
  await supervise(flags, (options) => trainClassifier(examples, { ...flags, ...options }));
}

async function* corpusIn(paths: readonly string[], flags: Flags): AsyncGenerator<DatedProse> {
  for await (const source of sourcesIn(paths, flags)) {
    if (source.kind === "filing") yield { prose: source.prose, filed: source.fields.filed };
    else yield* source.rows.map(({ text }) => ({ prose: plainProse(text), filed: null }));
  }
}

export async function pretrainOnFilings(paths: string[], flags: Flags): Promise<void> {
  await supervise(flags, (options) => pretrain(corpusIn(paths, flags), { ...flags, ...options }));
}
