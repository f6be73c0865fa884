import { type Command, InvalidArgumentError, Option } from "commander";
import { METHODS } from "../../forecast/methods/table.js";
import {
  addFilingOptions,
  parseCount,
  parseDay,
  parseEncoding,
  parseList,
  parseNumber,
  parsePairs,
} from "../arguments.js";
import { lazily } from "../lazily.js";
import {
  addDeviceOptions,
  addEngineOptions,
  addSamplingOptions,
  modelOption,
  poolingOption,
  precisionOption,
} from "../models/commands.js";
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

const ROWS = "CSV, xlsx or JSON Lines, with the columns date, text or path, previous and target";
const encoding = (): Option =>
  new Option("--encoding <label>", "the rows' encoding (default: UTF-8)").argParser(parseEncoding);

function addRowOptions(command: Command): Command {
  const item = new Option("--item <id>", "of a filing, read only 1A, or 7 for 7 and 7A");
  return command
    .option("--columns <pairs>", "the file's names for columns, such as date=filed,text=mdna", (text) =>
      parsePairs(text, String),
    )
    .addOption(item.argParser(parseItem))
    .option("--no-cache", "neither read nor keep vectors on disk");
}

function parseItem(text: string): string {
  const id = text.toUpperCase().replace(/^ITEM\s*/, "");
  if (id !== "1A" && id !== "7") throw new InvalidArgumentError("Give 1A, or 7 for 7 and 7A.");
  return id;
}

function addTrainCommand(forecast: Command): void {
  addRowOptions(addEngineOptions(forecast.command("train").argument("<rows...>", ROWS)))
    .description("fit FETILDA and its baselines, compare them, and save them with a report")
    .requiredOption("--out <folder>", "where to save the forecaster")
    .option("--overwrite", "replace what that folder holds")
    .addOption(encoding())
    .option("--target <list>", "the columns to forecast (default: target)", parseList)
    .option("--features <list>", "columns of further numbers", parseList)
    .option("--words <file>", "a sentiment list, for one more baseline")
    .option("--test-from <date>", "only test on rows from this year or day on", parseDay)
    .option("--validation-from <date>", "choose settings on rows from then on (default: the last fifth)", parseDay)
    .option("--walk-forward", "also test on each year, from the years before it")
    .option("--keep-overlap", "keep rows whose targets were not yet known when forecasting begins")
    .option("--horizon <days>", "until a target is known, for rows with no target_end (default: 365)", parseNumber)
    .option("--coverage <share>", "of outcomes that an interval is to hold (default: 0.9)", parseNumber)
    .addOption(modelOption())
    .addOption(poolingOption())
    .addOption(precisionOption())
    .option("--nystromformer", "train a new encoder of one layer, which reads 8,192 tokens")
    .option("--rates <list>", "the head's learning rates (default: the paper's eight)", (text) =>
      parseList(text).map(parseNumber),
    )
    .option("--epochs <count>", "the most for the head, at each rate (default: 8)", parseCount)
    .option("--batch-size <count>", "texts in a step of the head (default: 16)", parseCount)
    .option("--patience <count>", "stop after this many epochs without a gain (default: 2)", parseCount)
    .option("--seed <number>", "of new weights, dropout and the order of the rows (default: 0)", parseNumber)
    .option("--divide-by-chunks", "divide the pooled vector by the number of chunks, as the paper does")
    .option("--no-focus", "do not search for a telling kind of passage")
    .option("--tune <layers>", "which of the encoder's to train: none (the default), all-but-last, all or top")
    .option("--top-layers <count>", "how many are the top (default: 2)", parseCount)
    .option("--tune-epochs <count>", "for the encoder (default: 2)", parseCount)
    .option("--tune-rate <rate>", "the encoder's learning rate (default: 2e-5)", parseNumber)
    .option("--tune-batch-size <count>", "texts in a step of the encoder (default: 4)", parseCount)
    .option("--pass-tokens <count>", "the most tokens computed at once; fewer need less memory", parseCount)
    .action(lazily(async () => (await import("./train.js")).train));
}

function addUseCommands(forecast: Command): void {
  const using = (name: string): Command =>
    addRowOptions(addDeviceOptions(forecast.command(name).argument("<model>", "the forecaster's folder"))).option(
      "--json",
      "print JSON Lines",
    );
  using("evaluate")
    .argument("<rows...>", ROWS)
    .description("compare a forecaster's methods on rows with known outcomes")
    .addOption(encoding())
    .option("--report <file>", "also write an HTML report")
    .option("--overwrite", "replace that file")
    .action(lazily(async () => (await import("./evaluate.js")).evaluate));
  addSamplingOptions(addFilingOptions(using("predict")))
    .argument("<inputs...>", "filings, folders of them, or rows")
    .description("give a forecast, its interval and the passages that mattered")
    .option("--target <name>", "only this one")
    .addOption(new Option("--method <name>", "default: the one that won on validation").choices(Object.keys(METHODS)))
    .option("--company <name>", "for a filing: what the training rows call its company")
    .option("--previous <number>", "for a filing: the target's last value", parseNumber)
    .option("--values <pairs>", "for a filing: its further numbers, such as size=9.1", (text) =>
      parsePairs(text, parseNumber),
    )
    .option("--no-shapley", "give only the attention, which is quicker")
    .option("--top <count>", "how many passages the table shows (default: 5)", parseCount)
    .action(lazily(async () => (await import("./predict.js")).predict));
}

export function addForecastCommands(program: Command): void {
  const forecast = program.command("forecast").description("forecast volatility or a KPI from a filing's text");
  addRowsCommand(forecast);
  addTrainCommand(forecast);
  addUseCommands(forecast);
}
