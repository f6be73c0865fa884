import { targetOf } from "../../workspace/adding/targets.js";
import { ServerError } from "../errors.js";
import { modelFolder } from "../models.js";
import type { Job, JobRequest } from "../schemas/jobs.js";
import type { Services } from "../services.js";
import type { Plan } from "./jobs.js";

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

async function labelOf({ readers }: Services, id: string): Promise<string> {
  const { company, cover } = await readers.ask("owner", id);
  return [company.tickers[0] ?? company.name, cover.form, cover.period].filter(Boolean).join(" ");
}

/** The files are claimed only once the job is sure to start, and go when it ends in any way. */
function withUploads(
  { uploads }: Services,
  ids: readonly string[],
  run: (files: ReturnType<typeof uploads.claim>, ...options: Parameters<Plan["run"]>) => ReturnType<Plan["run"]>,
): Plan["run"] {
  return (options) => run(uploads.claim(ids), options).finally(() => uploads.discard(ids));
}

/** Refuses at once what can be seen to be wrong, so that a client need not wait for a job to learn it. */
async function planOf(services: Services, request: JobRequest): Promise<Plan> {
  const { readers, adders, models, settings, upkeep } = services;
  const thenIndex = <Result>(adding: Promise<Result>): Promise<Result> => adding.finally(() => upkeep.resume());
  switch (request.kind) {
    case "add": {
      const { targets, forms, since } = request;
      for (const target of targets) targetOf(target, true);
      if (!(await readers.ask("contact")))
        throw new ServerError(
          "contact",
          "the SEC requires an organisation and an email address with every request; set them first, with PUT /api/contact",
        );
      return {
        label: `Add ${targets.length > 3 ? counted(targets.length, "target") : targets.join(", ")}`,
        run: (options) => thenIndex(adders.run("add", [targets, { forms, since }], options)),
      };
    }
    case "add-files":
      return {
        label: `Add ${counted(request.uploads.length, "file")}`,
        run: withUploads(services, request.uploads, (files, options) =>
          thenIndex(adders.run("add", [files, { company: request.company }], options)),
        ),
      };
    case "refresh":
      return upkeep.plan();
    case "reanalyse": {
      const { company, retrain } = request;
      const name = company === undefined ? "every company" : ((await readers.ask("company", company)).name ?? company);
      return {
        label: `Analyse ${name} again`,
        run: (options) => adders.run("refresh", [{ company, retrain, all: true }], options),
      };
    }
    case "risk": {
      const { filings, baseline, headings, forecaster } = request;
      if (forecaster !== undefined) modelFolder(settings, "forecaster", forecaster);
      const name =
        filings.length > 1 ? counted(filings.length, "filing") : await labelOf(services, filings[0] as string);
      return {
        label: `Score the risk of ${name}`,
        run: (options) => models.run("explainRisk", [filings, { baseline, headings, forecaster }], options),
      };
    }
    case "forecast":
      modelFolder(settings, "forecaster", request.forecaster);
      return {
        label: `Forecast from ${await labelOf(services, request.filing)}`,
        run: (options) => models.run("predict", [request.filing, request], options),
      };
    case "explain":
      return {
        label: "Explain a sentence",
        run: (options) => models.run("explain", [request.text, request.labels], options),
      };
    case "sort":
      modelFolder(settings, "classifier", request.classifier);
      return {
        label: `Sort the pages of ${counted(request.uploads.length, "file")}`,
        run: withUploads(services, request.uploads, (files, options) =>
          models.run("sort", [request.classifier, files], options),
        ),
      };
  }
}

export async function startJob(services: Services, request: JobRequest): Promise<Job> {
  return services.jobs.start(request, await planOf(services, request));
}
