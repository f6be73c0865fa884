import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { Command, InvalidArgumentError, Option } from "commander";
import { findDate } from "../document/dates.js";
import { runBatch } from "./batch.js";
import type { CommandName, Format, Job } from "./job.js";

type Flags = Omit<Job, "command"> & { json?: boolean; jobs?: number };

function parseDate(text: string): string {
  const date = /^\d{4}-\d\d-\d\d$/.test(text) ? findDate(text) : null;
  if (!date) throw new InvalidArgumentError("Give a date as YYYY-MM-DD.");
  return date;
}

function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number, 1 or more.");
  return Number(text);
}

function parseEncoding(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new InvalidArgumentError("Give a label such as windows-1252 or utf-16le.");
  }
}

function addFileCommand(program: Command, command: CommandName, formats: Format[]): Command {
  return program
    .command(command)
    .argument("<files...>", "filings (HTML, text or SGML, gzipped or not), or folders of them")
    .addOption(new Option("--format <format>", "how to print the result").choices(formats).default("table"))
    .addOption(new Option("--json", "print JSON Lines, one object per file").conflicts("format"))
    .option("--as-of <date>", "leave out filings that were not public by the end of this day", parseDate)
    .option("--encoding <label>", "the files' encoding (default: what each declares, or UTF-8)", parseEncoding)
    .option("--jobs <count>", "how many files to read at once (default: one per core)", parseCount)
    .action(async (inputs: string[], { json, jobs = availableParallelism(), ...flags }: Flags) => {
      await runBatch(inputs, { ...flags, command, format: json ? "json" : flags.format }, jobs);
    });
}

export function createProgram(): Command {
  const { version, description } = createRequire(import.meta.url)("../../package.json");
  const program = new Command("tenkay").description(description).version(version);
  addFileCommand(program, "segments", ["table", "json", "csv"]).description(
    "print each segment's figures, scaled and dated, with their sources",
  );
  addFileCommand(program, "items", ["table", "json"])
    .description("list the Items of a 10-K, 10-Q or 8-K")
    .option("--item <id>", "print one Item's text, such as 1A, II-1A or 2.02");
  addFileCommand(program, "tables", ["table", "json", "csv"]).description(
    "print every table's numbers with their headers, scales and periods",
  );
  return program;
}
