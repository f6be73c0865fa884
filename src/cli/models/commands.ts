import { type Command, Option } from "commander";
import { DEVICES } from "../../tensor/runtime.js";
import { addFilingOptions, parseCount, parseDate, parseLayers, parseList, parseNumber } from "../arguments.js";
import { lazily } from "../lazily.js";

export function addDeviceOptions(command: Command): Command {
  return command
    .addOption(new Option("--device <device>", "where to compute").choices(DEVICES).default("cpu"))
    .option("--threads <count>", "how many threads compute (default: one per core)", parseCount);
}

export function addSamplingOptions(command: Command): Command {
  return command
    .option("--budget <count>", "the most coalitions to evaluate; values that need more are estimated", parseCount)
    .option("--seed <number>", "of the sampling (default: 0)", parseNumber);
}

export function addEngineOptions(command: Command): Command {
  return addDeviceOptions(command)
    .option("--chunk-tokens <count>", "the most tokens that the model reads at once", parseCount)
    .option("--json", "print JSON Lines");
}

export const modelOption = (): Option => new Option("--model <name>", "a folder, or a name on the Hugging Face hub");
export const precisionOption = (): Option =>
  new Option("--precision <precision>", "of the model's layers").choices(["fp32", "int8"]);
export const poolingOption = (): Option =>
  new Option(
    "--pooling <name>",
    "pooler, first, mean, mean-second-last, max-second-last, mean-last-four or max-last-four",
  );
const item = (): Option => new Option("--item <id>", "read only this Item, such as 7 or II-1A");
export const textColumn = (): Option =>
  new Option("--text-column <name>", "the column of the rows' text (default: text)");

/** For a command that reads filings, or the text of rows. */
export function addReadingOptions(command: Command): Command {
  return addEngineOptions(addFilingOptions(command))
    .addOption(item())
    .addOption(textColumn())
    .addOption(precisionOption());
}

function addZeroShotOptions(command: Command): Command {
  return command
    .addOption(modelOption())
    .option("--labels <list>", "labels of your own, with commas between, for an NLI model", parseList)
    .option("--template <sentence>", 'the hypothesis, with {} for the label (default: "This example is {}.")')
    .option("--multi-label", "score each label by itself");
}

export function addTrainingOptions(command: Command): Command {
  return command
    .requiredOption("--out <folder>", "where to save the model; an interrupted run resumes from it")
    .option("--overwrite", "replace what that folder holds")
    .addOption(modelOption())
    .option("--epochs <count>", "how many times to go through the data", parseCount)
    .option("--max-steps <count>", "stop after this many steps", parseCount)
    .option("--batch-size <count>", "examples in a step (default: 16)", parseCount)
    .option("--learning-rate <rate>", "at its peak (default: 5e-5)", parseNumber)
    .option("--warmup <share>", "of the steps, over which the rate rises (default: 0.1)", parseNumber)
    .option("--weight-decay <rate>", "AdamW's (default: 0.01)", parseNumber)
    .option("--clip <norm>", "the largest norm of the gradient, or 0 for none (default: 1)", parseNumber)
    .option("--freeze <layers>", "layers not to train, such as 0-8; 0 is the embeddings", parseLayers)
    .option("--validate-every <steps>", "validate this often, as well as after each epoch", parseCount)
    .option("--patience <count>", "stop after this many validations without a gain (default: 3)", parseCount)
    .option("--seed <number>", "of new weights, dropout and the order of the data (default: 0)", parseNumber)
    .option("--pass-tokens <count>", "the most tokens computed at once; fewer need less memory", parseCount)
    .option("--checkpoint-seconds <count>", "how often to save the run's state (default: 300)", parseNumber)
    .option("--data-end <date>", "the day after which nothing in the data was written", parseDate);
}

const INPUTS = "filings, folders of them, or rows (.jsonl, .json, .csv or .tsv)";

export function addModelCommands(program: Command): void {
  addReadingOptions(program.command("embed").argument("<inputs...>", INPUTS))
    .description("give a vector for each chunk of a filing, an Item or a row")
    .addOption(modelOption())
    .addOption(poolingOption())
    .option("--no-cache", "neither read nor keep vectors on disk")
    .addOption(new Option("--parquet <file>", "write the chunks to this .parquet file").conflicts("json"))
    .action(lazily(async () => (await import("./embed.js")).embed));

  addZeroShotOptions(addReadingOptions(program.command("sentiment").argument("[inputs...]", INPUTS)))
    .description("give P(positive) − P(negative), or zero-shot labels, for a text or each sentence of a filing")
    .option("--text <text>", "score this text")
    .action(lazily(async () => (await import("./sentiment.js")).sentiment));

  addSamplingOptions(addZeroShotOptions(addEngineOptions(program.command("explain"))))
    .argument("<text>", "with each phrase to explain as {text|baseline}; with no braces, each word is one")
    .description("share a text's sentiment, zero-shot labels or class among its phrases")
    .addOption(precisionOption())
    .option(
      "--difference <labels>",
      "two labels, such as finance,technology: explain the first less the second",
      parseList,
    )
    .action(lazily(async () => (await import("./explain.js")).explain));

  addTrainingOptions(addEngineOptions(addFilingOptions(program.command("pretrain"))))
    .argument("<inputs...>", INPUTS)
    .description("continue a model's masked-word training on filings")
    .addOption(item())
    .addOption(textColumn())
    .option("--next-sentence", "also predict whether one text follows another")
    .action(lazily(async () => (await import("./train.js")).pretrainOnFilings));
}
