import { createInterface } from "node:readline/promises";
import type { ForecastScorerOptions } from "../../forecast/risk-scorer.js";
import type { RequestPlan } from "../../risk/chat/asking.js";
import { type ChatOptions, createChatScorer } from "../../risk/chat/scorer.js";
import type { RiskScorer } from "../../risk/scorer.js";
import { note, onProgress } from "../progress.js";
import { formatNumber } from "../views/text.js";

export interface ScorerFlags extends Partial<ChatOptions>, ForecastScorerOptions {
  forecaster?: string;
  runs?: number;
  dryRun?: boolean;
  yes?: boolean;
}

/** Thrown to stop before anything is sent. */
export class DryRun extends Error {
  constructor(readonly plan: RequestPlan) {
    super("nothing was sent");
  }
}

async function approve(plan: RequestPlan, { dryRun, yes }: ScorerFlags): Promise<void> {
  const [requests, tokens, stored] = [plan.requests, plan.tokens, plan.stored].map(formatNumber);
  note(`${requests} requests of about ${tokens} tokens in all to ${plan.server}; ${stored} answers are stored`);
  if (dryRun) throw new DryRun(plan);
  if (yes || plan.requests === 0) return;
  if (!process.stdin.isTTY || !process.stderr.isTTY)
    throw new Error("nothing was sent; with no terminal to ask in, agree with --yes");
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const reply = await terminal.question("Send them? [y/N] ").finally(() => terminal.close());
  if (!/^y/i.test(reply.trim())) throw new Error("nothing was sent");
}

export async function scorerFor(flags: ScorerFlags): Promise<RiskScorer> {
  const { server, model = "", runs, concurrency, temperature, effort, dryRun } = flags;
  if (flags.forecaster === undefined && (flags.target !== undefined || flags.lowerIsRiskier))
    throw new Error("--target and --lower-is-riskier need --forecaster");
  if (server !== undefined)
    return createChatScorer({ ...flags, server, model, onProgress, onPlan: (plan) => approve(plan, flags) });
  if ([runs, concurrency, temperature, effort, dryRun].some((flag) => flag !== undefined))
    throw new Error("--runs, --concurrency, --temperature, --effort and --dry-run need --server");
  if (flags.forecaster !== undefined)
    return (await import("../../forecast/risk-scorer.js")).createForecastScorer(flags.forecaster, {
      ...flags,
      onProgress,
    });
  return (await import("../../risk/local/scorer.js")).createLocalScorer({ ...flags, onProgress });
}
