import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import type { PageRun } from "../../classify/page-runs.js";
import { share } from "../../classify/report/tables.js";
import { writeAtomically } from "../../models/atomic-write.js";
import { jsonLines } from "../../rows/write-json-lines.js";
import { print } from "../streams.js";
import { alignColumns, printable } from "../views/text.js";

const titleOf = ({ label }: PageRun): string => label ?? "unfamiliar";

/** Gives the paths. It writes nothing if any is taken. */
async function writeRuns(file: string, runs: readonly PageRun[], folder: string): Promise<string[]> {
  const stem = basename(file).replace(/\.pdf(?:\.gz)?$/i, "");
  const digits = String(runs.at(-1)?.pages[1]).length;
  const paths = runs.map((run) => {
    const pages = run.pages.map((page) => String(page).padStart(digits, "0")).join("-");
    return join(
      folder,
      `${stem}.${pages}.${titleOf(run)
        .replace(/[^\p{L}\p{N}]+/gu, "_")
        .slice(0, 60)}.pdf`,
    );
  });
  const taken = paths.find(existsSync);
  if (taken) throw new Error(`${taken} is already there; choose another folder`);
  const { splitPdf } = await import("../../document/pdf/split.js");
  let index = 0;
  for await (const part of splitPdf(
    file,
    runs.map(({ pages }) => pages),
  ))
    await writeAtomically(paths[index++] as string, part);
  return paths;
}

export async function showRuns(
  file: string,
  runs: readonly PageRun[],
  { split, json }: { split?: string; json?: boolean },
): Promise<void> {
  const paths = split === undefined ? [] : await writeRuns(file, runs, split);
  if (json)
    return print(
      jsonLines(runs.map((run, index) => ({ file, ...run, unfamiliar: run.label === null, written: paths[index] }))),
    );
  const lines = runs.map((run, index) => [
    [...new Set(run.pages)].join("-"),
    titleOf(run),
    paths[index] ?? "",
    share(run.confidence),
  ]);
  await print(
    `${printable(file)}\n${alignColumns([["Pages", "Label", split ? "Written" : "", "Confidence"], ...lines], 3)}\n`,
  );
}
