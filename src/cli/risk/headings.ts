import { existsSync } from "node:fs";
import type { SentenceOptions } from "../../risk/local/sentence-vectors.js";
import { readHeadings } from "../../risk/unified/read-headings.js";
import { HEADING_SETS } from "../../risk/unified/sets.js";
import { createUnifier, type Unifier } from "../../risk/unified/unifier.js";
import { onProgress } from "../progress.js";

export async function unifierFor(choice: string, { device, threads, cache }: SentenceOptions): Promise<Unifier> {
  const options = { device, threads, cache, onProgress };
  const name = choice.toLowerCase() as keyof typeof HEADING_SETS;
  if (Object.hasOwn(HEADING_SETS, name)) return createUnifier(name, options);
  if (existsSync(choice)) return createUnifier(await readHeadings(choice), options);
  const titles = choice.split(";").map((title) => title.trim());
  if (titles.length === 1)
    throw new Error(`the headings ${choice} are not bank, general, a file, or a list with semicolons between`);
  if (choice.includes(":")) throw new Error("headings with topics must be in a file, one on each line");
  return createUnifier(titles.filter(Boolean), options);
}
