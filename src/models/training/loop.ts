import { mean } from "../../learn/vectors.js";
import { AdamW, scheduledRate } from "../../tensor/adamw.js";
import { GradientSums } from "../../tensor/gradient-sums.js";
import type { Parameter } from "../../tensor/parameter.js";
import { deriveSeed, Random } from "../../tensor/random.js";
import { ModelError } from "../errors.js";
import type { Progress } from "../options.js";
import type { Recipe } from "./settings.js";
import { restoreState, type State, type Store, saveState, type Validation } from "./state.js";

/** What is to be learned. The loop knows nothing else of the model or the data. */
export interface Task<Example> {
  parameters: readonly Parameter[];
  examples: readonly Example[];
  /** Adds the gradient of the examples' mean loss to `sums`, and gives that loss. */
  learn(examples: readonly Example[], seed: number, sums: GradientSums): Promise<number>;
  validate(): Promise<{ loss: number } & Record<string, number>>;
  /** Negative if `a` is the better. Default: by loss. */
  compare?(a: Validation, b: Validation): number;
  /** Whether the weights are validated before any step, and may be kept. */
  validatesFirst?: boolean;
  /** Whether the state is saved after the last step, because what follows may take long. */
  savesLast?: boolean;
}

export interface LoopOptions {
  /** The state is saved this often, and when `signal` aborts. Default: 300. */
  checkpointSeconds?: number;
  signal?: AbortSignal;
  threads?: number;
  onProgress?: (progress: Progress) => void;
  onValidation?: (validation: Validation) => void;
  onResume?: (step: number) => void;
}

export interface Outcome {
  history: Validation[];
  /** The validation whose weights were kept. */
  best: Validation;
}

function diverged(step: number): ModelError {
  return new ModelError("training", `the loss stopped being a number at step ${step}; lower the learning rate`);
}

/** Trains the task's parameters, and leaves them as they were at the best validation. It resumes from `store`, if it has one. */
export async function train<Example>(
  task: Task<Example>,
  recipe: Recipe,
  store: Store | null,
  options: LoopOptions = {},
): Promise<Outcome> {
  const { parameters, compare = (a, b) => a.loss - b.loss } = task;
  const { batchSize, seed, validateEvery = Number.POSITIVE_INFINITY } = recipe;
  const { checkpointSeconds = 300, signal } = options;
  const stepsPerEpoch = Math.ceil(task.examples.length / batchSize);
  const steps = Math.min(recipe.epochs * stepsPerEpoch, recipe.maxSteps ?? Number.POSITIVE_INFINITY);
  const bestOf = ({ history }: State): Validation => history.toSorted(compare)[0] as Validation;
  const optimiser = new AdamW(parameters, options.threads);
  const save = async (state: State): Promise<unknown> => store && saveState(store, state, optimiser);
  let order = { epoch: -1, examples: task.examples };

  async function takeStep(state: State): Promise<void> {
    const { step } = state;
    const epoch = Math.floor(step / stepsPerEpoch);
    if (order.epoch !== epoch) order = { epoch, examples: new Random(seed, "order", epoch).shuffled(task.examples) };
    const start = (step % stepsPerEpoch) * batchSize;
    const sums = new GradientSums();
    const loss = await task.learn(order.examples.slice(start, start + batchSize), deriveSeed(seed, "step", step), sums);
    const learningRate = scheduledRate(recipe.learningRate, step, steps, Math.ceil(recipe.warmup * (steps - 1)));
    const norm = await optimiser.update(sums, { ...recipe, step: step + 1, learningRate });
    if (!Number.isFinite(loss + norm)) throw diverged(step + 1);
    state.recentLosses.push(loss);
    state.step++;
  }

  function isValidationDue({ step, history }: State): boolean {
    if (history.at(-1)?.step === step) return false;
    if (step === 0) return task.validatesFirst === true;
    return step === steps || step % stepsPerEpoch === 0 || step % validateEvery === 0;
  }

  async function validate(state: State): Promise<void> {
    const { step, recentLosses } = state;
    const validation = { step, ...(step > 0 && { trainingLoss: mean(recentLosses) }), ...(await task.validate()) };
    if (!Number.isFinite(validation.loss)) throw diverged(step);
    state.history.push(validation);
    state.recentLosses = [];
    if (bestOf(state) === validation) state.best = parameters.map(({ data }) => data.slice());
    options.onValidation?.(validation);
  }

  const hasStalled = (state: State): boolean =>
    state.history.length - 1 - state.history.indexOf(bestOf(state)) >= recipe.patience;

  async function finish(state: State): Promise<void> {
    let savedAt = performance.now();
    for (;;) {
      signal?.throwIfAborted();
      if (isValidationDue(state)) await validate(state);
      if (state.step === steps || hasStalled(state)) return;
      options.onProgress?.({ activity: "training", done: state.step, total: steps });
      await takeStep(state);
      if (performance.now() - savedAt < checkpointSeconds * 1000) continue;
      await save(state);
      savedAt = performance.now();
    }
  }

  try {
    const state = restoreState(store?.folder, optimiser);
    if (state.step > 0) options.onResume?.(state.step);
    await finish(state).catch(async (error: unknown) => {
      // A step that is cut short has changed no weight.
      if (signal?.aborted && error === signal.reason && state.step > 0) await save(state);
      throw error;
    });
    if (task.savesLast) await save(state);
    options.onProgress?.({ activity: "training", done: steps, total: steps });
    for (const [index, parameter] of parameters.entries()) parameter.data = state.best?.[index] as Float32Array;
    return { history: state.history, best: bestOf(state) };
  } finally {
    await optimiser.release();
  }
}
