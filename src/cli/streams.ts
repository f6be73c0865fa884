import { once } from "node:events";
import { printable } from "./views/text.js";

export async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

/** One line on standard error. */
export function tell(line: string): void {
  console.error(printable(line));
}

export function fail(problem: string): void {
  tell(`error: ${problem}`);
  process.exitCode = 1;
}
