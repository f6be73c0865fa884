import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { Command, Option } from "commander";
import { addFilingOptions, parseCount } from "./arguments.js";
import { runBatch } from "./batch.js";
import { addClassifyCommands } from "./classify/commands.js";
import { addForecastCommands } from "./forecast/commands.js";
import type { CommandName, Format, Job } from "./job.js";
import { lazily } from "./lazily.js";
import { addModelCommands } from "./models/commands.js";
import { addRiskCommands } from "./risk/commands.js";
import { addServeCommands } from "./serve/commands.js";
import { addWorkspaceCommands, databaseOption, monthsOption, workspaceOption } from "./workspace/commands.js";
import { isCompany } from "./workspace/is-company.js";
import type { SeriesFlags } from "./workspace/series.js";

type Flags = Omit<Job, "command"> & SeriesFlags & { jobs?: number };

async function run(
  command: CommandName,
  inputs: string[],
  { json, jobs = availableParallelism(), ...flags }: Flags,
): Promise<void> {
  const format = json ? "json" : flags.format;
  const companies = command === "segments" ? inputs.filter(isCompany) : [];
  const files = inputs.filter((input) => !companies.includes(input));
  if (files.length > 0 && [flags.metric, flags.months, flags.last].some((flag) => flag !== undefined)) {
    throw new Error("--metric, --months and --last are for a stored company; add the files with `tenkay add` first");
  }
  if (files.length > 0 && companies.length > 0 && format === "csv")
    throw new Error("files and companies have different columns; ask for one or the other");
  if (files.length > 0) await runBatch(files, { ...flags, command, format }, jobs);
  if (companies.length > 0) await (await import("./workspace/series.js")).showSeries(companies, { ...flags, format });
}

function addFileCommand(program: Command, command: CommandName, formats: Format[]): Command {
  return addFilingOptions(program.command(command))
    .argument(
      "<files...>",
      `filings (HTML, text or SGML, gzipped or not), or folders of them${command === "segments" ? "; or stored companies" : ""}`,
    )
    .addOption(new Option("--format <format>", "how to print the result").choices(formats).default("table"))
    .addOption(new Option("--json", "print JSON Lines, one object per file").conflicts("format"))
    .option("--jobs <count>", "how many files to read at once (default: one per core)", parseCount)
    .action(lazily(async () => (inputs: string[], flags: Flags) => run(command, inputs, flags)));
}

export function createProgram(): Command {
  const { version, description } = createRequire(import.meta.url)("../../package.json");
  const program = new Command("tenkay").description(description).version(version);
  addFileCommand(program, "segments", ["table", "json", "csv"])
    .description("print each segment's figures, scaled and dated, from files or for a stored company")
    .addOption(workspaceOption())
    .addOption(databaseOption())
    .option("--metric <name>", "for a company: only this metric, such as revenue")
    .addOption(monthsOption())
    .option("--last <count>", "for a company: how many periods the table shows (default: 6)", parseCount);
  addFileCommand(program, "items", ["table", "json"])
    .description("list the Items of a 10-K, 10-Q or 8-K")
    .option("--item <id>", "print one Item's text, such as 1A, II-1A or 2.02");
  addFileCommand(program, "tables", ["table", "json", "csv"]).description(
    "print every table's numbers with their headers, scales and periods",
  );
  const risk = program.command("risk").description("read the risk factors of Item 1A");
  addFileCommand(risk, "outline", ["table", "json"]).description("list the headings and risk factors of Item 1A");
  addRiskCommands(risk);
  addWorkspaceCommands(program);
  addServeCommands(program);
  addModelCommands(program);
  addClassifyCommands(program);
  addForecastCommands(program);
  return program;
}
