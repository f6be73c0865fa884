import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { addDays } from "../../src/document/dates.js";
import { jsonLines } from "../../src/rows/write-json-lines.js";
import { Random } from "../../src/tensor/random.js";
import { emptyFolder } from "./folders.js";

const FILLERS = "the net sales we may of to on as".split(" ");

/**
 * Rows ten days apart, in the tiny BERT's vocabulary. In half of them, a run of the word "loss" after `before`
 * others raises the target by 2.
 */
export function plantedRows(count: number, before = 60, run = 30) {
  const random = new Random("planted", count);
  const words = (length: number) => Array.from({ length }, () => FILLERS[random.below(FILLERS.length)]).join(" ");
  return Array.from({ length: count }, (_, row) => {
    const [isBad, previous, date] = [random.below(2) === 1, random.normal(), addDays("2015-01-01", 10 * row)];
    const text = `${words(before + run * random.below(4))} ${isBad ? "loss ".repeat(run) : `${words(run)} `}${words(run * (1 + random.below(4)))}`;
    const target = previous / 2 + (isBad ? 1 : -1) + random.normal() / 10 - 4;
    return { id: `r${row}`, company: `C${row % 20}`, date, text, previous, target, target_end: addDays(date, 30) };
  });
}

export const asForecastRows = (rows: ReturnType<typeof plantedRows>) =>
  rows.map(({ previous, target, target_end, ...row }) => ({
    ...row,
    previous: { target: previous },
    targets: { target },
    targetEnd: target_end,
  }));

export function fileOf(content: string | object[], name = "rows.jsonl", folder = emptyFolder()): string {
  writeFileSync(join(folder, name), typeof content === "string" ? content : jsonLines(content));
  return join(folder, name);
}
