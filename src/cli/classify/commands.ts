import { type Command, Option } from "commander";
import { DETECTOR_NAMES } from "../../classify/novelty/names.js";
import { collect, parseCount, parseEncoding, parseList, parseNumber } from "../arguments.js";
import { lazily } from "../lazily.js";
import {
  addEngineOptions,
  addReadingOptions,
  addTrainingOptions,
  precisionOption,
  textColumn,
} from "../models/commands.js";
import { databaseOption, workspaceOption } from "../workspace/commands.js";

function addExampleOptions(command: Command): Command {
  return addEngineOptions(command)
    .argument("<examples...>", "folders with a folder of files for each class, or rows with label and text or words")
    .addOption(textColumn())
    .option("--label-column <name>", "the column of the rows' labels (default: label)")
    .option("--encoding <label>", "the files' encoding (default: UTF-8)", parseEncoding)
    .addOption(precisionOption())
    .option("--mask-trials <count>", "how many head masks to try (default: 25)", parseCount)
    .option("--mask-shares <list>", "of each layer's heads to silence (default: 0.1,0.2)", (text) =>
      parseList(text).map(parseNumber),
    )
    .option("--mask-pages <count>", "the most inputs that the search reads (default: 240)", parseCount)
    .option("--masks-kept <count>", "how many of the best masks to average (default: 5)", parseCount);
}

function addNoveltyOptions(command: Command, ...further: string[]): Command {
  return command
    .addOption(new Option("--detector <name>", "what measures novelty").choices([...DETECTOR_NAMES, ...further]))
    .option("--accept <share>", "of familiar inputs, not to flag (default: 0.95)", parseNumber);
}

function addQueueCommands(classify: Command): void {
  const add = (name: string, description: string): Command =>
    classify.command(name).description(description).addOption(workspaceOption()).addOption(databaseOption());
  add("queue", "list the pages that await review, the unfamiliar first")
    .option("--all", "also list those that have been reviewed")
    .option("--label <label>", "only this class")
    .option("--unfamiliar", "only the unfamiliar")
    .option("--json", "print JSON Lines")
    .action(lazily(async () => (await import("./queue.js")).list));
  add("relabel", "confirm or correct the label of a page in the queue")
    .argument("<id>", "as the queue shows it")
    .argument("[label]", "one of the classifier's, or a new one")
    .option("--undo", "put the page back among those that await review")
    .action(lazily(async () => (await import("./queue.js")).relabel));
  add("rows", "print the reviewed pages as JSON Lines to train on").action(
    lazily(async () => (await import("./queue.js")).rows),
  );
}

export function addClassifyCommands(program: Command): void {
  const classify = program.command("classify").description("sort pages or passages, and flag the unfamiliar");
  const withModel = (name: string): Command => classify.command(name).argument("<model>", "the trained model's folder");
  addNoveltyOptions(addTrainingOptions(addExampleOptions(classify.command("train"))), "auto")
    .description("fine-tune an encoder on labelled pages or passages")
    .option("--paper", "start from the settings of the paper on head masking")
    .option("--from-scratch", "train a small LayoutLMv3 from random weights, with the model's tokenizer")
    .option(
      "--max-chunks <count>",
      "how many chunks of each input to read (default: 1 of a page, all of a passage)",
      parseCount,
    )
    .option("--min-silhouette <score>", "pass over checkpoints below this (default for pages: 0.25)", parseNumber)
    .action(lazily(async () => (await import("./train.js")).train));
  addNoveltyOptions(addExampleOptions(withModel("evaluate")))
    .description("give a classifier's accuracy, and compare detectors of the unfamiliar")
    .option(
      "--unfamiliar <path>",
      "pages or rows of other kinds, besides any whose split is unseen; repeatable",
      collect,
    )
    .option("--hold-out <label>", "train again without this class, or without each in turn; repeatable", collect)
    .option("--seeds <count>", "how many classifiers to train for each comparison (default: 1)", parseCount)
    .option("--detectors <list>", "those to compare (default: all 15)", parseList)
    .addOption(
      new Option("--on <split>", "the rows to compare them on; choose on validation").choices(["test", "validation"]),
    )
    .option("--report <file>", "also write an HTML report")
    .option("--overwrite", "replace that file")
    .action(lazily(async () => (await import("./evaluate.js")).evaluate));
  addNoveltyOptions(
    addReadingOptions(withModel("predict").argument("<inputs...>", "PDFs, scans, filings, folders of them, or rows")),
  )
    .description("label each page, each row or an Item, and flag the unfamiliar")
    .option("--runs", "give runs of pages of one class")
    .option("--split <folder>", "also write each run of a PDF there, as a PDF")
    .option("--queue", "keep the results in the workspace for review")
    .addOption(workspaceOption())
    .addOption(databaseOption())
    .action(lazily(async () => (await import("./predict.js")).predict));
  addQueueCommands(classify);
}
