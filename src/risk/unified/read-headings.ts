import { readFile } from "node:fs/promises";
import { decodeFile } from "../../document/bytes.js";
import { readRows } from "../../rows/read.js";
import type { UnifiedHeading } from "./sets.js";

const LIST_MARK = /^\s*(?:[-*•]|\d+[.)])\s+/;

function headingOf(title: string, topics = ""): UnifiedHeading {
  return {
    title: title.trim(),
    topics: topics
      .split(";")
      .map((topic) => topic.trim())
      .filter(Boolean),
  };
}

/** Rows with the columns `heading` and perhaps `topics`, or text with `Heading: topic; topic` on each line. */
export async function readHeadings(path: string): Promise<UnifiedHeading[]> {
  if (!/\.(?:txt|md)$/i.test(path)) {
    const rows = await readRows(path, { columns: { heading: "required", topics: "optional" } });
    return rows.map(({ values }) => headingOf(values.heading, values.topics));
  }
  const lines = decodeFile(await readFile(path), "utf-8").split(/[\r\n]+/);
  return lines
    .filter((line) => line.trim() !== "" && !line.startsWith("#"))
    .map((line) => line.replace(LIST_MARK, "").split(":"))
    .map(([title = "", ...topics]) => headingOf(title, topics.join(":")));
}
