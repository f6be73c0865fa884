import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { CodedError } from "../../errors.js";
import type { AddOptions } from "../../workspace/adding/add.js";
import type { NamedFile } from "../../workspace/adding/targets.js";
import type { ForecastChoice } from "../../workspace/views/forecasts.js";
import { modelFolder } from "../models.js";
import { forClient } from "../wording.js";
import type { Context } from "./messages.js";
import { type NamedRiskChoice, publicEngine, riskChoiceOf } from "./public.js";

type Scope = Pick<AddOptions, "forms" | "since" | "company">;

/** One core is left for requests, because a low priority alone does not keep them quick. */
const threads = Math.max(1, availableParallelism() - 1);

/** What a job does. */
export const work = {
  async add({ workspace, settings, onProgress }: Context, targets: (string | NamedFile)[], scope: Scope) {
    const notices: string[] = [];
    function onNotice(message: string): void {
      const notice = forClient(message, settings);
      notices.push(notice);
      // A notice is most often of a pause, which would otherwise look like a hang.
      onProgress({ activity: notice, done: 0, total: 0 });
    }
    const options = { ...scope, edgarOnly: true, jobs: threads, edgarUrl: settings.edgarUrl, onProgress, onNotice };
    const filings = [];
    for (const added of await workspace.add(targets, options)) {
      const id = "id" in added ? added.id : null;
      // A later file of the same job may have replaced it.
      const company = id && (await workspace.filing(id).catch(() => null))?.company;
      const error = "error" in added ? forClient(added.error, settings) : null;
      filings.push({ origin: added.origin, status: added.status, id, company: company || null, error });
    }
    return { filings, notices };
  },

  async refresh({ workspace, onProgress }: Context, options: { company?: string; all?: boolean; retrain?: boolean }) {
    if (options.retrain) await workspace.retrain();
    return workspace.refresh({ ...options, onProgress });
  },

  /** Gives what went wrong. The news is left for a watcher that delivers it. */
  async poll({ workspace, settings }: Context) {
    const problems: string[] = [];
    const onProblem = (problem: string): unknown => problems.push(forClient(problem, settings));
    await workspace.watch({ once: true, edgarUrl: settings.edgarUrl, onProblem });
    return problems;
  },

  /** One filing that has nothing to score does not stop the others. */
  async explainRisk({ workspace, settings, onProgress }: Context, filings: string[], named: NamedRiskChoice) {
    const choice = riskChoiceOf(settings, named);
    const failures: { filing: string; message: string }[] = [];
    for (const [at, filing] of filings.entries()) {
      const place = filings.length > 1 ? `filing ${at + 1} of ${filings.length}: ` : "";
      onProgress({ activity: `${place}preparing`, done: 0, total: 0 });
      try {
        await workspace.risks.explain(filing, choice, {
          threads,
          onProgress: (progress) => onProgress({ ...progress, activity: place + progress.activity }),
        });
      } catch (error) {
        if (filings.length === 1 || !(error instanceof CodedError && ["input", "unknown"].includes(error.code)))
          throw error;
        failures.push({ filing, message: forClient(error.message, settings) });
      }
    }
    return { scored: filings.length - failures.length, failures };
  },

  async predict({ workspace, settings, onProgress }: Context, filing: string, choice: ForecastChoice) {
    const forecaster = modelFolder(settings, "forecaster", choice.forecaster);
    const { prediction, interval } = await workspace.forecasts.predict(
      filing,
      { ...choice, forecaster },
      { threads, onProgress },
    );
    return { prediction, interval };
  },

  async explain({ settings, onProgress }: Context, text: string, labels?: string[]) {
    const { createExplainer } = await import("../../explain/explainer.js");
    const explainer = await createExplainer({ model: settings.explainModel, labels, threads, onProgress });
    return { ...(await explainer.explain(text).finally(explainer.release)), engine: publicEngine(explainer.engine) };
  },

  async sort({ workspace, settings, onProgress }: Context, classifier: string, files: NamedFile[]) {
    // Each is read when its turn comes, so that only one is in memory.
    const inputs = files.map(({ name, path }) => ({
      name,
      get bytes(): Uint8Array {
        return readFileSync(path);
      },
    }));
    const sorted = await workspace.pages.sort(modelFolder(settings, "classifier", classifier), inputs, {
      threads,
      onProgress,
    });
    const failures = sorted.failures.map(({ file, message }) => ({ file, message: forClient(message, settings) }));
    return { ...sorted, failures };
  },
};
