import { countsLine } from "../../collections.js";
import { jsonLines } from "../../rows/write-json-lines.js";
import type { ForecastRowsOptions, TargetName } from "../../workspace/targets/request.js";
import { fail, print, tell } from "../streams.js";
import { printable } from "../views/text.js";
import { ACCESS, counted, inWorkspace, type WorkspaceFlags } from "../workspace/open.js";

export function rows(
  companies: string[],
  flags: WorkspaceFlags & ForecastRowsOptions & { target?: TargetName[] },
): Promise<void> {
  return inWorkspace(flags, async (workspace) => {
    const result = await workspace.forecastRows({ ...flags, ...ACCESS, companies, targets: flags.target });
    for (const warning of result.warnings) tell(`warning: ${warning}`);
    for (const error of result.errors) fail(error);
    if (flags.json) return print(jsonLines([{ file: flags.out, ...result }]));
    const leftOut = countsLine(result.leftOut);
    const lines = [
      `${printable(flags.out)}: wrote ${counted(result.rows, "row")}`,
      ...(leftOut ? [`left out (${leftOut})`] : []),
      ...Object.entries(result.empty).map(([name, counts]) => `${name} is empty (${countsLine(counts)})`),
    ];
    return print(`${lines.join("\n")}\n`);
  });
}
