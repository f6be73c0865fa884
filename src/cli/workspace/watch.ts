import { jsonLines } from "../../rows/write-json-lines.js";
import type { News, WatchOptions } from "../../workspace/watching/watch.js";
import { webhook } from "../../workspace/watching/webhook.js";
import { fail, print, tell } from "../streams.js";
import { alignColumns, coverLine, formatNumber, formatPeriod, shorten } from "../views/text.js";
import { ACCESS, inWorkspace, percent, type WorkspaceFlags } from "./open.js";

function readable({ filing, changes }: News): string {
  const rows = changes
    .filter(({ change }) => change !== "confirmed")
    .map(({ change, metric, segment, value, previous, growth, ...period }) => [
      change,
      shorten(metric ?? "", 30),
      shorten(segment, 40),
      formatPeriod(period),
      formatNumber(value),
      formatNumber(previous ?? ""),
      percent(growth),
    ]);
  const table =
    rows.length > 0
      ? alignColumns([["Change", "Metric", "Segment", "Period", "Value", "Was", "Growth"], ...rows], 4)
      : "No new segment figures.\n";
  const confirmed = changes.length - rows.length;
  return `${coverLine(filing.cover)}\n${filing.url ?? ""}\n${table}${confirmed > 0 ? `It confirms ${confirmed} preliminary figures.\n` : ""}\n`;
}

export async function watch(
  flags: WorkspaceFlags & Omit<WatchOptions, "onNews"> & { webhook?: string },
): Promise<void> {
  const post = flags.webhook === undefined ? undefined : webhook(flags.webhook);
  const printed = new Set<string>();

  async function onNews(news: News): Promise<void> {
    // News that the webhook refused comes again, and need not be printed again.
    if (!printed.has(news.filing.id)) await print(flags.json ? jsonLines([news]) : readable(news));
    printed.add(news.filing.id);
    await post?.(news);
  }

  const onProblem = flags.once ? fail : (message: string): void => tell(`warning: ${message}`);
  await inWorkspace(flags, (workspace) => {
    if (!flags.once) tell("watching EDGAR; Ctrl-C stops, and the next run catches up");
    return workspace.watch({ ...flags, ...ACCESS, onNews, onProblem });
  });
}
