import { type Command, InvalidArgumentError, Option } from "commander";
import { SEGMENT_KINDS } from "../../segments/types.js";
import { parseCount, parseDate, parseEncoding, parseList, parseNumber } from "../arguments.js";
import { lazily } from "../lazily.js";

function parseMonths(text: string): number {
  if (!["0", "3", "6", "9", "12"].includes(text))
    throw new InvalidArgumentError("Give 3, 6, 9 or 12, or 0 for balances.");
  return Number(text);
}

/** In full, with or without commas between thousands, and negative in brackets as a filing prints it. */
function parseAmount(text: string): number {
  const plain = text.trim().replace(/^\((.*)\)$/, "-$1");
  if (!/^-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?:e\d+)?$/i.test(plain))
    throw new InvalidArgumentError("Give the amount in full, such as 1,250,000 or 1.25e6.");
  return Number(plain.replaceAll(",", ""));
}

export const workspaceOption = (): Option =>
  new Option("--workspace <folder>", "where filings are kept (default: in your data folder)");
export const databaseOption = (): Option =>
  new Option("--database <url>", "keep them in PostgreSQL, at this postgres:// address (default: TENKAY_DATABASE)");
export const monthsOption = (): Option =>
  new Option("--months <count>", "the length of the periods: 3, 6, 9 or 12, or 0 for balances").argParser(parseMonths);
const asOf = (): Option =>
  new Option("--as-of <date>", "use only the filings that were public by the end of this day").argParser(parseDate);

export function subcommand(parent: Command, name: string, description: string): Command {
  return parent
    .command(name)
    .description(description)
    .addOption(workspaceOption())
    .addOption(databaseOption())
    .option("--json", "print JSON Lines");
}

export function addEdgarOptions(command: Command): Command {
  return command
    .option("--contact <contact>", "your organisation and email address, which the SEC requires; it is remembered")
    .option("--edgar-url <url>", "a mirror to use in place of the SEC's hosts");
}

export function addSelection(command: Command): Command {
  return command
    .argument("[companies...]", "tickers, CIKs or names (default: all)")
    .option("--sector <sic>", "the companies whose SIC code begins with these digits")
    .addOption(asOf());
}

function addCorrectionCommands(program: Command): void {
  const load = (): Promise<typeof import("./corrections.js")> => import("./corrections.js");
  const corrections = program.command("corrections").description("correct a company's series, and undo that");
  const ofSegment = (name: string, description: string): Command =>
    subcommand(corrections, name, description)
      .argument("<company>")
      .argument("<segment>")
      .addOption(
        new Option("--kind <kind>", "of a new segment, or of one that shares its name").choices([
          ...SEGMENT_KINDS,
          "reconciling",
          "total",
        ]),
      );
  const ofFigure = (command: Command): Command =>
    command
      .option("--metric <name>", "such as revenue")
      .option("--period <date>", "the period's last day", parseDate)
      .addOption(monthsOption());
  ofFigure(ofSegment("set", "correct a figure, or add one that was missed"))
    .requiredOption("--value <amount>", "in full, not in thousands or millions", parseAmount)
    .action(lazily(async () => (await load()).set));
  ofFigure(ofSegment("reject", "leave out a segment, one of its metrics, or one figure")).action(
    lazily(async () => (await load()).reject),
  );
  ofSegment("rename", "rename a segment, or join it to another")
    .argument("<name>")
    .action(lazily(async () => (await load()).rename));
  subcommand(corrections, "list", "print a company's corrections")
    .argument("<company>")
    .action(lazily(async () => (await load()).list));
  subcommand(corrections, "undo", "undo a correction")
    .argument("<number>", "as `list` prints it", parseCount)
    .action(lazily(async () => (await load()).undo));
  subcommand(corrections, "retrain", "teach the classifier the segments that were added or rejected").action(
    lazily(async () => (await load()).retrain),
  );
}

export function addWorkspaceCommands(program: Command): void {
  subcommand(program, "copy", "copy the whole workspace, as a backup or to move it between SQLite and PostgreSQL")
    .argument("<to>", "a new folder, or the postgres:// address of a database with no workspace")
    .action(lazily(async () => (await import("./filings.js")).copy));
  addEdgarOptions(subcommand(program, "add", "store filings, and follow companies on EDGAR"))
    .argument("<targets...>", "tickers, CIKs, accession numbers, files or folders")
    .option("--forms <list>", "such as 10-K,10-Q (default: those and 8-Ks that report results)", parseList)
    .option("--since <date>", "the first filing date, or a year (default, from EDGAR: five years ago)", (text) =>
      parseDate(/^\d{4}$/.test(text) ? `${text}-01-01` : text),
    )
    .option("--company <company>", "whose the files are that give no CIK, such as bare exhibits")
    .option("--encoding <label>", "the files' encoding (default: what each declares, or UTF-8)", parseEncoding)
    .option("--jobs <count>", "how many files to read at once (default: one per core)", parseCount)
    .action(lazily(async () => (await import("./filings.js")).add));
  subcommand(program, "list", "print the stored companies, or one company's filings")
    .argument("[company]")
    .action(lazily(async () => (await import("./filings.js")).list));
  subcommand(program, "remove", "remove companies or filings from the workspace")
    .argument("<targets...>", "companies, accession numbers or filings' ids")
    .action(lazily(async () => (await import("./filings.js")).remove));
  addEdgarOptions(subcommand(program, "watch", "analyse the followed companies' new filings as they come"))
    .option("--webhook <url>", "post what changed to this address, as JSON")
    .option("--interval <seconds>", "between polls (default: 60)", parseNumber)
    .option("--once", "poll once, and exit")
    .action(lazily(async () => (await import("./watch.js")).watch));
  addSelection(subcommand(program, "compare", "compare companies' segments: size, growth and margin"))
    .addOption(monthsOption())
    .addOption(new Option("--kind <kind>", "which split of revenue to show").choices(SEGMENT_KINDS))
    .action(lazily(async () => (await import("./compare.js")).compare));
  addSelection(subcommand(program, "export", "write companies' series to a file"))
    .requiredOption("--out <file>", "ending in .xlsx, .csv, .jsonl or .parquet")
    .option("--overwrite", "replace that file")
    .action(lazily(async () => (await import("./filings.js")).exportSeries));
  addCorrectionCommands(program);
}
