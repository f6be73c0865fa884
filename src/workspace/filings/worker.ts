import { messageOf } from "../../errors.js";
import { type Analyser, type Original, type Parsed, parseOriginal } from "./analysis.js";

export interface ParseTask<Tag> {
  tag: Tag;
  /** Null for a task that only keeps its place in the order. */
  original: Original | null;
  analyser: Analyser;
}

export interface ParseOutcome<Tag> {
  tag: Tag;
  parsed?: Parsed;
  error?: string;
}

export function failed<Tag>({ tag }: ParseTask<Tag>, error: unknown): ParseOutcome<Tag> {
  return { tag, error: messageOf(error) };
}

export default async function runParseTask<Tag>(task: ParseTask<Tag>): Promise<ParseOutcome<Tag>> {
  const { tag, original, analyser } = task;
  try {
    return original ? { tag, parsed: await parseOriginal(original, analyser) } : { tag };
  } catch (error) {
    return failed(task, error);
  }
}
