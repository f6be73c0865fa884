import type { LoggedCorrection } from "../api/types.js";
import { day, inFull } from "../ui/format.js";

export function describe({ correction: made }: LoggedCorrection): [what: string, subject: string] {
  const [segment = "Total"] = made.segments;
  if (made.action === "rename") return [`Renamed to ${made.name}`, segment];
  if (made.action === "reject-series") return ["Rejected", `${segment} · ${made.metrics[0] ?? "every metric"}`];
  const subject = [segment, made.metrics[0], day(made.periodEnd)].filter(Boolean).join(" · ");
  if (made.action === "reject-figure") return [`Rejected ${inFull(made.from)}`, subject];
  return [
    made.action === "add" ? `Set to ${inFull(made.value)}` : `${inFull(made.from)} → ${inFull(made.value)}`,
    subject,
  ];
}
