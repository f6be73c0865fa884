import { share } from "../../classify/report/tables.js";
import { jsonLines } from "../../rows/write-json-lines.js";
import type { QueueFilter } from "../../workspace/review/queue.js";
import { print, tell } from "../streams.js";
import { alignColumns, printable, shorten } from "../views/text.js";
import { inWorkspace, type WorkspaceFlags } from "../workspace/open.js";

const HEADER = ["Id", "File", "Page", "Text", "Label", "", "Reviewed as", "Confidence", "Novelty"];

export async function list(flags: WorkspaceFlags & QueueFilter & { all?: boolean }): Promise<void> {
  const pages = await inWorkspace(flags, ({ pages }) =>
    pages.list({ ...flags, reviewed: flags.all ? undefined : false }),
  );
  if (flags.json) return print(jsonLines(pages));
  if (pages.length === 0) return tell("no such page awaits review; `tenkay classify predict --queue` adds pages");
  const lines = pages.map((one) => [
    one.id,
    one.file,
    String(one.page ?? one.row),
    shorten(one.excerpt, 40),
    one.label,
    one.unfamiliar ? "unfamiliar" : "",
    one.corrected ?? "",
    share(one.confidence),
    share(one.novelty),
  ]);
  await print(alignColumns([HEADER, ...lines], 7));
}

export async function relabel(
  id: string,
  label: string | undefined,
  flags: WorkspaceFlags & { undo?: boolean },
): Promise<void> {
  if ((label === undefined) !== Boolean(flags.undo)) throw new Error("give either a label or --undo");
  const { corrected } = await inWorkspace(flags, ({ pages }) => pages.relabel(id, label ?? null));
  await print(`${printable(corrected === null ? `${id} awaits review.` : `${id} is ${corrected}.`)}\n`);
}

export function rows(flags: WorkspaceFlags): Promise<void> {
  return inWorkspace(flags, async ({ pages }) => {
    if ((await pages.summary()).reviewed === 0)
      throw new Error("no page has been reviewed; `tenkay classify relabel` reviews one");
    for await (const row of pages.rows()) await print(jsonLines([row]));
  });
}
