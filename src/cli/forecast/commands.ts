import { type Command, Option } from "commander";
import { parseCount, parseEncoding, parseList } from "../arguments.js";
import { lazily } from "../lazily.js";
import { addEdgarOptions, addSelection, subcommand } from "../workspace/commands.js";

function addRowsCommand(forecast: Command): void {
  addEdgarOptions(addSelection(subcommand(forecast, "rows", "join an Item of each stored 10-K to what happened next")))
    .requiredOption("--out <file>", "ending in .jsonl or .csv")
    .option("--overwrite", "replace that file")
    .option("--item <id>", "1A, or 7 for 7 and 7A (default: 7)")
    .option(
      "--target <list>",
      "volatility (the default), roa, roe, eps, tobins_q, tier1_ratio, leverage, z_score, market_to_book",
      parseList,
    )
    .option("--prices <path>", "a folder of daily prices, in files named by ticker or CIK; or one such file")
    .option("--days <count>", "how many daily returns make a volatility (default: 252)", parseCount)
    .addOption(
      new Option("--fundamentals <file>", "a table with a row for each company and year").conflicts(["facts", "edgar"]),
    )
    .addOption(new Option("--facts <path>", "a folder of EDGAR's company facts, or one such file").conflicts("edgar"))
    .option("--edgar", "fetch the company facts from EDGAR")
    .option("--encoding <label>", "of the prices and the fundamentals (default: UTF-8)", parseEncoding)
    .action(lazily(async () => (await import("./rows.js")).rows));
}

export function addForecastCommands(program: Command): void {
  const forecast = program.command("forecast").description("forecast volatility or a KPI from a filing's text");
  addRowsCommand(forecast);
}
