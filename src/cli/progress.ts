import type { Progress } from "../models/options.js";
import { tell } from "./streams.js";
import { printable } from "./views/text.js";

const BAR_WIDTH = 24;
/** A terminal's line is redrawn in place. A log gets a new one, so it gets few. */
const MILLISECONDS_BETWEEN = { terminal: 200, log: 15_000 };

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** `since` is how far the activity was, `seconds` ago. */
export function progressLine({ activity, done, total }: Progress, since: number, seconds: number): string {
  const filled = Math.floor((BAR_WIDTH * done) / total);
  const left = done > since ? `, ${duration((seconds * (total - done)) / (done - since))} left` : "";
  return `${activity} ${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${Math.floor((100 * done) / total)}%${left}`;
}

let current: (Progress & { startedAt: number; shownAt: number }) | null = null;

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
}

/** Shows a bar with the time left, on standard error. What ends quickly is never shown. */
export function onProgress(progress: Progress): void {
  const now = performance.now();
  if (progress.done >= progress.total) {
    current = null;
    clearProgress();
    return;
  }
  if (current?.activity !== progress.activity) current = { ...progress, startedAt: now, shownAt: now };
  if (now - current.shownAt < MILLISECONDS_BETWEEN[process.stderr.isTTY ? "terminal" : "log"]) return;
  current.shownAt = now;
  const line = progressLine(progress, current.done, (now - current.startedAt) / 1000);
  if (process.stderr.isTTY)
    process.stderr.write(`\r${printable(line).slice(0, process.stderr.columns - 1 || undefined)}\x1b[K`);
  else tell(line);
}

/** A line on standard error, in place of the bar. */
export function note(line: string): void {
  clearProgress();
  tell(line);
}
