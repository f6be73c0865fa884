import { type Command, InvalidArgumentError } from "commander";
import { collect, parseCount } from "../arguments.js";
import { lazily } from "../lazily.js";
import { addEdgarOptions, databaseOption, workspaceOption } from "../workspace/commands.js";

function parsePort(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError("Give a number up to 65535, or 0 for any free port.");
  return Number(text);
}

function addServerOptions(command: Command): Command {
  return addEdgarOptions(command)
    .option("--port <port>", "0 for any free one (default: 8410, or a free one if that is taken)", parsePort)
    .option("--host <address>", "the address to listen on; any but loopback needs a token (default: 127.0.0.1)")
    .option("--token <token>", "what every request must carry (default: TENKAY_TOKEN)")
    .option("--allow-host <name>", "a further name by which it is reached, such as a proxy's; repeatable", collect)
    .option("--forecaster <folder>", "offer a trained forecaster; repeatable", collect)
    .option("--classifier <folder>", "offer a trained page classifier; repeatable", collect)
    .option("--explain-model <name>", "the model that explains sentences")
    .option("--headings-model <name>", "the model that places risk factors under unified headings")
    .option("--upload-limit <megabytes>", "the largest file that may be uploaded (default: 100)", parseCount)
    .option("--no-watch", "do not poll EDGAR for the followed companies' new filings");
}

export function addServeCommands(program: Command): void {
  addServerOptions(program.command("serve").addOption(workspaceOption()).addOption(databaseOption()))
    .description("run the web app and its API on the workspace")
    .action(lazily(async () => (await import("./serve.js")).serveWorkspace));
  addServerOptions(program.command("demo"))
    .description("run the web app on the example filings")
    .option("--workspace <folder>", "keep the demo here (default: a temporary folder)")
    .action(lazily(async () => (await import("./serve.js")).demo));
  program
    .command("mcp")
    .description("offer the workspace to an agent as read-only tools, over standard input and output")
    .addOption(workspaceOption())
    .addOption(databaseOption())
    .action(lazily(async () => (await import("../workspace/mcp.js")).mcp));
}
