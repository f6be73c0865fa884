import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { ServerError } from "./errors.js";
import type { Settings } from "./settings.js";

export type ModelKind = "forecaster" | "classifier";

const holds = (folder: string, kind: ModelKind): boolean => existsSync(join(folder, `${kind}.json`));

/** Folders by name. Those given at start-up win over those in the workspace's `models` folder. */
export function offeredModels(settings: Settings, kind: ModelKind): Map<string, string> {
  const shelf = join(settings.workspace, "models");
  const found = existsSync(shelf) ? readdirSync(shelf).map((name) => join(shelf, name)) : [];
  const folders = [...found, ...settings[`${kind}s`]].filter((folder) => holds(folder, kind));
  return new Map(folders.map((folder) => [basename(folder), folder]));
}

/** A request's name is only ever looked up, and never joined to a path. */
export function modelFolder(settings: Settings, kind: ModelKind, name: string): string {
  const offered = offeredModels(settings, kind);
  const folder = offered.get(name);
  if (folder) return folder;
  const remedy =
    offered.size > 0 ? `choose from ${[...offered.keys()].join(", ")}` : `start the server with --${kind} FOLDER`;
  throw new ServerError("unknown", `no ${kind} has that name; ${remedy}`);
}

export function checkModels(settings: Settings): void {
  for (const kind of ["forecaster", "classifier"] as const) {
    const folders = [...new Set(settings[`${kind}s`])];
    const empty = folders.find((folder) => !holds(folder, kind));
    const command = kind === "forecaster" ? "forecast" : "classify";
    if (empty) throw new ServerError("input", `${empty} holds no ${kind}; \`tenkay ${command} train\` makes one`);
    const twin = folders.find((folder, at) => folders.findIndex((one) => basename(one) === basename(folder)) < at);
    if (twin) throw new ServerError("input", `two ${kind}s are called ${basename(twin)}; rename one's folder`);
  }
}
