import { type Command, Option } from "commander";
import { addFilingOptions, parseCount, parseNumber } from "../arguments.js";
import { lazily } from "../lazily.js";
import { addDeviceOptions, addSamplingOptions, modelOption } from "../models/commands.js";
import { databaseOption, workspaceOption } from "../workspace/commands.js";

const BASELINE = 'an earlier filing, or "previous" for the 10-K before it in the workspace';

function addInputs(command: Command): Command {
  return addFilingOptions(command)
    .argument("<inputs...>", "filings, folders of them, or stored companies")
    .option("--headings <set>", "unified headings: bank, general, a file, or a list with semicolons between")
    .addOption(workspaceOption())
    .addOption(databaseOption())
    .option("--json", "print JSON Lines, one object per input");
}

export function addRiskCommands(risk: Command): void {
  addSamplingOptions(addDeviceOptions(addInputs(risk.command("explain"))))
    .description("score the risk factors from 0 to 10, and split the score over headings and factors")
    .option("--baseline <filing>", `explain the change from ${BASELINE}`)
    .addOption(modelOption())
    .option("--factors", "split each heading over its factors (default: unless a server scores)")
    .option("--no-factors", "leave the headings whole")
    .option("--top <count>", "how many factors the table shows (default: 8)", parseCount)
    .option("--no-cache", "neither read nor keep the local model's readings on disk")
    .addOption(new Option("--forecaster <folder>", "score with this trained forecaster").conflicts(["server", "model"]))
    .option("--target <name>", "which of its targets (default: the first)")
    .option("--lower-is-riskier", "for a target such as a capital ratio")
    .option("--server <address>", "send the text to this OpenAI-compatible server, such as http://localhost:8080/v1")
    .option("--runs <count>", "how often a server scores each coalition (default: 30)", parseCount)
    .option("--concurrency <count>", "the most requests at once (default: 4)", parseCount)
    .option("--temperature <number>", "of the server's model (default: its own)", parseNumber)
    .option("--effort <level>", "of a reasoning model, such as none or low")
    .option("--no-length-check", "trust that the server reads each prompt whole")
    .addOption(new Option("--dry-run", "count the requests and tokens, and send none").conflicts("yes"))
    .option("--yes", "do not ask before sending")
    .action(lazily(async () => (await import("./explain.js")).explain));

  addInputs(risk.command("changes"))
    .description("list the risk factors that are new, dropped, reworded or moved")
    .option("--baseline <filing>", BASELINE, "previous")
    .option("--redline", "print the changed words too")
    .action(lazily(async () => (await import("./changes.js")).changes));
}
