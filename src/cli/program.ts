import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { Command, Option } from "commander";
import { addFilingOptions, parseCount } from "./arguments.js";
import { runBatch } from "./batch.js";
import type { CommandName, Format, Job } from "./job.js";
import { addModelCommands } from "./models/commands.js";

type Flags = Omit<Job, "command"> & { json?: boolean; jobs?: number };

function addFileCommand(program: Command, command: CommandName, formats: Format[]): Command {
  return addFilingOptions(program.command(command))
    .argument("<files...>", "filings (HTML, text or SGML, gzipped or not), or folders of them")
    .addOption(new Option("--format <format>", "how to print the result").choices(formats).default("table"))
    .addOption(new Option("--json", "print JSON Lines, one object per file").conflicts("format"))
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
  addModelCommands(program);
  return program;
}
