import { homedir, tmpdir } from "node:os";
import { basename } from "node:path";
import type { Settings } from "./settings.js";

const PATH = /(?<![\w:/.~<-])(?:[A-Za-z]:)?(?:[/\\][^\s/\\:;,()'"<>]+){2,}/g;

/** Remedies that a client cannot type. The server's own options stay, since only a restart changes them. */
const REMEDIES: [inTerminal: RegExp, forClient: string][] = [
  [/`tenkay add` adds one(, and `[^`]+` shows those it has)?/, "add its filings first"],
  [/`tenkay [^`]+` shows (them|those it has)/, "load the list again to see what there is"],
  [/ with --contact\b/, ""],
  [/ with --company\b/, ", and say whose they are"],
  [/--as-of\b/, "as-of date"],
  [/--period\b/, "`periodEnd`"],
  [/--(kind|metric|months|forms|since)\b/g, "`$1`"],
];

/** Keeps only the last name of each path. The known folders go first, because they may hold spaces. */
function withoutPaths(message: string, { workspace, forecasters, classifiers }: Settings): string {
  return [workspace, ...forecasters, ...classifiers, homedir(), tmpdir()]
    .filter((folder) => /\s/.test(folder))
    .reduce((text, folder) => text.replaceAll(folder, folder.replace(/\s/g, "_")), message)
    .replace(PATH, (path) => basename(path));
}

/** The library words its messages for a terminal on the same machine. */
export function forClient(message: string, settings: Settings): string {
  return REMEDIES.reduce((text, [from, to]) => text.replace(from, to), withoutPaths(message, settings));
}
