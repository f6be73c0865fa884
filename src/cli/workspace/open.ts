import { createInterface } from "node:readline/promises";
import type { AccessOptions } from "../../workspace/edgar-access.js";
import { isWorkspace, usualFolder } from "../../workspace/folder.js";
import { Workspace } from "../../workspace/workspace.js";
import { note } from "../progress.js";

export interface WorkspaceFlags {
  workspace?: string;
  json?: boolean;
}

/** Only `add` makes a workspace, so that a mistyped folder is an error. */
export async function inWorkspace<Result>(
  flags: WorkspaceFlags,
  work: (workspace: Workspace) => Promise<Result>,
  mayCreate = false,
): Promise<Result> {
  const folder = flags.workspace ?? usualFolder();
  if (!mayCreate && !isWorkspace(folder))
    throw new Error(`there is no workspace in ${folder}; \`tenkay add\` makes one`);
  const workspace = await Workspace.open(folder);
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
