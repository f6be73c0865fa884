import { existsSync } from "node:fs";
import { extname } from "node:path";
import { ITEM_CHOICES, type ItemChoice } from "../../forecast/rows/item-text.js";
import { KPIS, type Kpi } from "../../forecast/targets/kpis.js";
import { columnKey } from "../../rows/fields.js";
import type { Selection } from "../compare.js";
import { WorkspaceError } from "../errors.js";
import { ROW_FORMATS } from "./layout.js";
import type { SourceOptions } from "./sources.js";

export type TargetName = "volatility" | Kpi;

export interface ForecastRowsOptions extends Selection, SourceOptions {
  /** Ending in `.jsonl` or `.csv`. */
  out: string;
  overwrite?: boolean;
  /** `7` is Items 7 and 7A. Default: `7`. */
  item?: ItemChoice;
  /** Default: volatility. */
  targets?: readonly TargetName[];
  /** How many daily returns make a volatility. Default: 252. */
  days?: number;
}

const TARGETS: TargetName[] = ["volatility", ...KPIS];

function refuse(problem: string): never {
  throw new WorkspaceError("input", problem);
}

/** Checks the options before any work is done. */
export function requestOf(options: ForecastRowsOptions) {
  const { out, overwrite, days, prices, fundamentals, facts, edgar } = options;
  const format =
    ROW_FORMATS[extname(out).toLowerCase()] ?? refuse(`${out} does not name a format; end it in .jsonl or .csv`);
  if (existsSync(out) && !overwrite) refuse(`${out} exists; choose another name, or replace it with --overwrite`);
  const item = String(options.item ?? "7").toUpperCase() as ItemChoice;
  if (!(item in ITEM_CHOICES)) refuse(`rows cannot be made of Item ${item}; choose 1A, or 7 for 7 and 7A`);
  if (days !== undefined && !(Number.isInteger(days) && days >= 2))
    refuse("volatility needs a whole number of days, 2 or more");

  const asked = (options.targets ?? ["volatility"]).map(
    (name) =>
      TARGETS.find((known) => columnKey(known) === columnKey(name)) ??
      refuse(`"${name}" is not a target; choose among ${TARGETS.join(", ")}`),
  );
  const targets = [...new Set(asked)];
  if (targets.length === 0) refuse(`no target is named; choose among ${TARGETS.join(", ")}`);
  if (targets.includes("volatility") && prices === undefined)
    refuse("volatility needs daily prices; give them with --prices");
  const kpi = targets.find((name) => name !== "volatility");
  const sources = [fundamentals !== undefined, facts !== undefined, edgar].filter(Boolean);
  if (kpi && sources.length !== 1) refuse(`${kpi} needs one of --fundamentals, --facts and --edgar`);
  return { format, item, targets, needsYears: kpi !== undefined };
}
