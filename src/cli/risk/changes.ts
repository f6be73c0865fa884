import { groupBy } from "../../collections.js";
import type { ChangeKind } from "../../risk/changes/align.js";
import { compareRisks, type RiskChange } from "../../risk/changes/compare.js";
import type { Edit } from "../../risk/changes/redline.js";
import { jsonLines } from "../../rows/write-json-lines.js";
import { print } from "../streams.js";
import { withPlaces } from "../views/places.js";
import { headingName, noFactors, pairHeading, sourceOf, TITLE_WIDTH } from "../views/risk.js";
import { alignColumns, printable, shorten } from "../views/text.js";
import { eachPair, type RiskFlags } from "./filings.js";

const KINDS: ChangeKind[] = ["new", "dropped", "reworded", "moved", "unchanged"];
const CONTEXT_WORDS = 8;
/** As wdiff and git mark them. */
const MARKS = { added: ["{+", "+} "], removed: ["[-", "-] "] };

const wordsIn = (text: string): string[] => text.split(/\s+/).filter(Boolean);

function marked({ kind, text }: Edit): string {
  const words = wordsIn(text);
  if (kind !== "same") return MARKS[kind].join(words.join(" "));
  if (words.length > 2 * CONTEXT_WORDS) words.splice(CONTEXT_WORDS, words.length - 2 * CONTEXT_WORDS, "…");
  return `${words.join(" ")} `;
}

function rowOf(factor: RiskChange): string[] {
  const count = (wanted: Edit["kind"]): number =>
    factor.redline.flatMap(({ kind, text }) => (kind === wanted ? wordsIn(text) : [])).length;
  const change = factor.movedFrom !== null && factor.change === "reworded" ? "reworded, moved" : factor.change;
  const words = factor.redline.length > 0 ? `+${count("added")} −${count("removed")}` : "";
  return [shorten(`  ${factor.title}`, TITLE_WIDTH), change, words, sourceOf(factor)];
}

function changesText(all: readonly RiskChange[], showsRedline = false): string {
  const counts = KINDS.map((kind) => `${all.filter(({ change }) => change === kind).length} ${kind}`).join(", ");
  const changed = all.filter(({ change }) => change !== "unchanged");
  const rows = [...groupBy(changed, ({ heading }) => heading)].flatMap(([heading, factors]) => [
    [headingName(heading)],
    ...factors.map(rowOf),
  ]);
  const table = rows.length > 0 ? `\n${alignColumns([["Risk factor", "Change", "Words", "Source"], ...rows], 2)}` : "";
  const redlines = changed
    .filter(({ redline }) => showsRedline && redline.length > 0)
    .map(({ redline }) => `\n${printable(redline.map(marked).join("")).trim()}\n`);
  return `${counts}\n${table}${redlines.join("")}`;
}

export async function changes(inputs: string[], flags: RiskFlags & { redline?: boolean }): Promise<void> {
  await eachPair(inputs, flags, async (pair) => {
    const { fields, outline, baseline, warnings } = pair;
    const found = baseline && compareRisks(outline, baseline.outline);
    await print(
      flags.json
        ? jsonLines([
            {
              ...fields,
              status: outline.status,
              baseline: baseline?.fields ?? null,
              changes: withPlaces(found ?? [], pair.document),
              warnings,
            },
          ])
        : `${pairHeading(pair)}\n${found ? changesText(found, flags.redline) : noFactors(outline.status)}\n`,
    );
    return warnings;
  });
}
