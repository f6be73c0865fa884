import { onTestFinished } from "vitest";
import { Workspace } from "../../src/workspace/workspace.js";
import { emptyFolder } from "./folders.js";

/** It is closed when the test ends. */
export async function workspaceWith(files: string[] = [], folder = emptyFolder()): Promise<Workspace> {
  const workspace = await Workspace.open(folder);
  onTestFinished(() => workspace.close());
  await workspace.add(files);
  return workspace;
}
