import { constants } from "node:os";
import type { LoopOptions } from "../../models/training/loop.js";
import type { Validation } from "../../models/training/state.js";
import { clearProgress, note, onProgress } from "../progress.js";

const MEASURES = {
  trainingLoss: "Training loss",
  loss: "Validation loss",
  accuracy: "Accuracy",
  silhouette: "Silhouette",
  wordLoss: "Word loss",
  nextLoss: "Next-sentence loss",
};

export const measuresIn = (history: readonly Validation[]): [key: string, title: string][] =>
  Object.entries(MEASURES).filter(([key]) => history.some((validation) => key in validation));

/** Shows a run's progress. Once it takes steps, Ctrl-C saves its state before it stops. */
export async function supervise(
  device: string | undefined,
  run: (options: LoopOptions) => Promise<void>,
): Promise<void> {
  const controller = new AbortController();
  let isGuarded = false;
  function guard(): void {
    isGuarded = true;
    // A repeat is ignored, because npx passes on a signal that the terminal has already sent.
    for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => controller.abort(signal));
  }
  let isTraining = false;
  try {
    await run({
      signal: controller.signal,
      onProgress(progress) {
        if (["training", "encoding"].includes(progress.activity) && !isGuarded) guard();
        if (progress.activity === "training" && !isTraining) note(`training on ${device} in fp32`);
        isTraining ||= progress.activity === "training";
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
  } catch (error) {
    clearProgress();
    if (error !== controller.signal.reason) throw error;
    note("stopped; run the same command to go on");
    process.exitCode = 128 + constants.signals[error as NodeJS.Signals];
  }
}
