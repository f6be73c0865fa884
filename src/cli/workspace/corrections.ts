import type { IsoDate } from "../../document/types.js";
import { jsonLines } from "../../rows/write-json-lines.js";
import type { Correction } from "../../segments/series/types.js";
import type { FigureKind } from "../../segments/types.js";
import type { Months } from "../../tables/types.js";
import type { LoggedCorrection } from "../../workspace/corrections/log.js";
import type { CorrectionRequest, Selector } from "../../workspace/corrections/requests.js";
import { print } from "../streams.js";
import { alignColumns, formatNumber, formatPeriod } from "../views/text.js";
import { counted, inWorkspace, type WorkspaceFlags } from "./open.js";

interface Flags extends WorkspaceFlags {
  kind?: FigureKind;
  metric?: string;
  period?: IsoDate;
  months?: Months | 0;
}

function describe(correction: Correction): string {
  const segment = correction.segments.at(-1);
  if (correction.action === "rename") return `rename ${segment} to ${correction.name}`;
  const series = [segment, correction.metrics[0]].filter(Boolean).join(", ");
  if (correction.action === "reject-series") return `reject ${series}`;
  const figure = `${series}, ${formatPeriod(correction)}`;
  if (correction.action === "add") return `add ${figure}: ${formatNumber(correction.value)}`;
  if (correction.action === "reject-figure") return `reject ${figure}: ${formatNumber(correction.from)}`;
  return `correct ${figure} from ${formatNumber(correction.from)} to ${formatNumber(correction.value)}`;
}

function show(log: readonly LoggedCorrection[], { json }: Flags): Promise<void> {
  const rows = log.map(({ id, madeAt, undoneAt, correction }) => [
    String(id),
    madeAt,
    describe(correction),
    undoneAt ?? "",
  ]);
  return print(json ? jsonLines(log) : alignColumns([["Number", "Made", "Correction", "Undone"], ...rows], 4));
}

function selectorOf(segment: string, { kind, metric, period, months }: Flags): Selector {
  return { segment, kind, metric, periodEnd: period, months: months === 0 ? null : months };
}

function correct(company: string, request: CorrectionRequest, flags: Flags): Promise<void> {
  return inWorkspace(flags, async (workspace) => show([await workspace.correct(company, request)], flags));
}

export const set = (company: string, segment: string, flags: Flags & { value: number }): Promise<void> =>
  correct(company, { action: "set", ...selectorOf(segment, flags), value: flags.value }, flags);

export const reject = (company: string, segment: string, flags: Flags): Promise<void> =>
  correct(company, { action: "reject", ...selectorOf(segment, flags) }, flags);

export const rename = (company: string, segment: string, name: string, flags: Flags): Promise<void> =>
  correct(company, { action: "rename", ...selectorOf(segment, flags), name }, flags);

export const list = (company: string, flags: Flags): Promise<void> =>
  inWorkspace(flags, async (workspace) => show(await workspace.corrections(company), flags));

export function undo(id: number, flags: Flags): Promise<void> {
  return inWorkspace(flags, async (workspace) => {
    await workspace.undo(id);
    await print(flags.json ? jsonLines([{ id, undone: true }]) : `Correction ${id} is undone.\n`);
  });
}

export function retrain(flags: Flags): Promise<void> {
  return inWorkspace(flags, async (workspace) => {
    const names = await workspace.retrain();
    const outcome =
      names > 0
        ? `The classifier has learned ${counted(names, "name")}.`
        : "No segment is added or rejected, so the shipped classifier is used.";
    await print(flags.json ? jsonLines([{ names }]) : `${outcome}\n`);
  });
}
