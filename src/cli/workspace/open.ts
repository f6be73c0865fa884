import { createInterface } from "node:readline/promises";
import type { AccessOptions } from "../../workspace/edgar-access.js";
import { locationOf, type Whereabouts } from "../../workspace/location.js";
import { Workspace } from "../../workspace/workspace.js";
import { note } from "../progress.js";

export interface WorkspaceFlags extends Whereabouts {
  json?: boolean;
}

/** Only `add` makes a workspace, so that a mistyped folder is an error. */
export async function inWorkspace<Result>(
  flags: WorkspaceFlags,
  work: (workspace: Workspace) => Promise<Result>,
  mayCreate = false,
): Promise<Result> {
  const workspace = await Workspace.open(locationOf(flags), { create: mayCreate });
  return work(workspace).finally(() => workspace.close());
}

async function askContact(): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const question =
    "The SEC requires a name and an email address with every request. Tenkay keeps them, and sends them only there.\nOrganisation and email: ";
  return terminal.question(question).finally(() => terminal.close());
}

export const ACCESS: AccessOptions = {
  onNotice: note,
  askContact: process.stdin.isTTY && process.stderr.isTTY ? askContact : undefined,
};

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const percent = (share: number | null | undefined): string =>
  typeof share === "number" ? `${(100 * share).toFixed(1)}%` : "";
