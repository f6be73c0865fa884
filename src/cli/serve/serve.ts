import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type ServeOptions, serve } from "../../server/serve.js";
import { packageFolder } from "../../server/settings.js";
import { print, tell } from "../streams.js";
import { inWorkspace } from "../workspace/open.js";

interface Flags extends Omit<ServeOptions, "allowedHosts" | "forecasters" | "classifiers"> {
  allowHost?: string[];
  forecaster?: string[];
  classifier?: string[];
}

/** A repeat is ignored, because npx passes on a signal that the terminal has already sent. */
const untilStopped = (): Promise<unknown> =>
  new Promise((stop) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, stop);
  });

export async function serveWorkspace({ allowHost, forecaster, classifier, ...flags }: Flags): Promise<void> {
  const server = await serve({
    ...flags,
    token: flags.token ?? (process.env.TENKAY_TOKEN || undefined),
    allowedHosts: allowHost,
    forecasters: forecaster,
    classifiers: classifier,
    onProblem: tell,
  });
  const stopped = untilStopped();
  await print(`Tenkay is at ${server.url}\n`);
  tell(server.needsToken ? "Open it once as /?token=TOKEN. Ctrl-C stops it." : "Ctrl-C stops it.");
  await stopped;
  await server.close();
}

/** The examples are fictional, so they go into the user's own workspace only if that is named. */
export async function demo(flags: Flags): Promise<void> {
  const folder = flags.workspace ?? (await mkdtemp(join(tmpdir(), "tenkay-demo-")));
  try {
    await inWorkspace(
      { workspace: folder },
      async (workspace) => {
        const added = await workspace.add([join(packageFolder(), "examples")]);
        await workspace.refresh();
        tell(`${added.filter((filing) => "id" in filing).length} example filings of fictional companies are loaded.`);
      },
      true,
    );
    await serveWorkspace({ ...flags, workspace: folder, demo: true });
  } finally {
    if (flags.workspace === undefined) await rm(folder, { recursive: true, force: true });
  }
}
