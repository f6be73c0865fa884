import { z } from "@hono/zod-openapi";
import { LIMITS } from "../settings.js";
import { CompanyName, Day, Failure, FilingId, Interval, Name, Text } from "./common.js";
import { Explanation, ForecastChoice } from "./models.js";
import { RiskChoice } from "./risk.js";

const batch = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> => z.array(item).min(1).max(LIMITS.batch);
const uploads = batch(z.uuid()).describe("The ids that /uploads gave");

const asking = <Kind extends string, Shape extends z.ZodRawShape>(kind: Kind, shape: Shape) =>
  z.strictObject({ kind: z.literal(kind), ...shape });

const Add = asking("add", {
  targets: batch(Name).describe("Tickers, CIKs or accession numbers"),
  forms: batch(Name).optional(),
  since: Day.optional(),
});
const AddFiles = asking("add-files", {
  uploads,
  company: Name.optional().describe("Whose those are that give no CIK"),
});
const Refresh = asking("refresh", {});
const Reanalyse = asking("reanalyse", {
  company: Name.optional(),
  retrain: z.boolean().optional().describe("First fit the classifier to the corrections"),
});
const Risk = asking("risk", { filings: batch(FilingId), ...RiskChoice.shape });
const Forecast = asking("forecast", { filing: FilingId, ...ForecastChoice.shape });
const Explain = asking("explain", {
  text: z.string().min(1).max(LIMITS.sentence),
  labels: z.array(Name).min(1).max(10).optional().describe("Default: sentiment"),
});
const Sort = asking("sort", { classifier: Name, uploads });

export const JobRequest = z
  .discriminatedUnion("kind", [Add, AddFiles, Refresh, Reanalyse, Risk, Forecast, Explain, Sort])
  .openapi("JobRequest");
export type JobRequest = z.infer<typeof JobRequest>;

const Added = z.object({
  filings: z.array(
    z.object({
      origin: z.string(),
      status: z.enum(["added", "already stored", "skipped", "failed"]),
      id: Text,
      company: CompanyName.nullable(),
      error: Text,
    }),
  ),
  notices: z.array(z.string()),
});
const Refreshed = z.object({ analysed: z.int(), indexed: z.int() });
const Scored = z.object({ scored: z.int(), failures: z.array(z.object({ filing: z.string(), message: z.string() })) });
const Predicted = z.object({ prediction: z.number(), interval: Interval });
const Sorted = z.object({
  pages: z.int(),
  unfamiliar: z.int(),
  failures: z.array(z.object({ file: z.string(), message: z.string() })),
});

const state = {
  id: z.string(),
  label: z.string(),
  status: z.enum(["queued", "running", "done", "failed", "cancelled"]),
  progress: z
    .object({ activity: z.string(), done: z.number(), total: z.number().describe("0 if it is not known") })
    .nullable(),
  error: Failure.nullable(),
  createdAt: z.string(),
  endedAt: Text,
};

function job<Request extends z.ZodObject<{ kind: z.ZodLiteral<string> }>, Result extends z.ZodType>(
  request: Request,
  result: Result,
) {
  return z.object({
    kind: request.shape.kind as Request["shape"]["kind"],
    ...state,
    request,
    result: result.nullable(),
  });
}

export const Job = z
  .discriminatedUnion("kind", [
    job(Add, Added),
    job(AddFiles, Added),
    job(Refresh, Refreshed),
    job(Reanalyse, Refreshed),
    job(Risk, Scored),
    job(Forecast, Predicted),
    job(Explain, Explanation),
    job(Sort, Sorted),
  ])
  .openapi("Job");
export type Job = z.infer<typeof Job>;
