import { existsSync } from "node:fs";
import { readHeadings } from "../../risk/unified/read-headings.js";
import { HEADING_SETS } from "../../risk/unified/sets.js";
import { createUnifier, type Unifier } from "../../risk/unified/unifier.js";
import { onProgress } from "../progress.js";

export async function unifierFor(choice: string): Promise<Unifier> {
  const name = choice.toLowerCase() as keyof typeof HEADING_SETS;
  if (Object.hasOwn(HEADING_SETS, name)) return createUnifier(name, { onProgress });
  if (existsSync(choice)) return createUnifier(await readHeadings(choice), { onProgress });
  const titles = choice.split(choice.includes(";") ? ";" : ",").map((title) => title.trim());
  if (titles.length === 1) throw new Error(`the headings ${choice} are not bank, general, a file or a list`);
  return createUnifier(titles.filter(Boolean), { onProgress });
}
