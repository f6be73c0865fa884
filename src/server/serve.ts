import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type Server as HttpServer } from "node:http";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { isDatabaseUrl, locationOf, usualFolder } from "../workspace/location.js";
import { Workspace } from "../workspace/workspace.js";
import { checkAccess, inUrl } from "./access.js";
import { createApp } from "./app.js";
import { ServerError } from "./errors.js";
import { checkModels } from "./models.js";
import { startServices } from "./services.js";
import type { ServeOptions, Settings } from "./settings.js";

export type { ServeOptions };

export interface Server {
  /** Such as `http://127.0.0.1:8410`. */
  url: string;
  needsToken: boolean;
  /** Stops it, and every job. */
  close(): Promise<void>;
}

const USUAL_PORT = 8410;
const WILDCARDS: Record<string, string> = { "0.0.0.0": "127.0.0.1", "::": "::1" };

function settingsOf(options: ServeOptions): Settings {
  const { workspace = usualFolder(), forecasters = [], classifiers = [], edgarUrl } = options;
  const location = locationOf(options);
  const inFull = (model?: string): string | undefined => (model && existsSync(model) ? resolve(model) : model);
  return {
    workspace: resolve(workspace),
    location: isDatabaseUrl(location) ? location : resolve(location),
    forecasters: forecasters.map((folder) => resolve(folder)),
    classifiers: classifiers.map((folder) => resolve(folder)),
    explainModel: inFull(options.explainModel),
    headingsModel: inFull(options.headingsModel),
    edgarUrl,
  };
}

async function listen(server: HttpServer, host: string, port?: number): Promise<void> {
  try {
    await once(server.listen(port ?? USUAL_PORT, host), "listening");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "EADDRINUSE" && port === undefined) return listen(server, host, 0);
    if (code === "EADDRINUSE") throw new ServerError("input", `the port ${port} is in use; choose another with --port`);
    throw new ServerError("input", `it cannot listen on ${host} (${code}); check --host and --port`);
  }
}

/** Runs the web app and its API on a workspace. */
export async function serve(options: ServeOptions = {}): Promise<Server> {
  const { host = "127.0.0.1", token, allowedHosts = [], contact, interval = 1 } = options;
  const [access, settings] = [{ host, token, allowedHosts }, settingsOf(options)];
  checkAccess(access);
  checkModels(settings);
  if (!(interval >= 1)) throw new ServerError("input", `the interval cannot be ${interval}; give 1 second or more`);
  // Opened once here, so that one that cannot be used is an error now.
  const workspace = await Workspace.open(settings.location);
  await Promise.resolve(contact && workspace.setContact(contact)).finally(() => workspace.close());

  const services = startServices(settings, options);
  // The adapter would otherwise replace `Request` and `Response` for the whole program.
  const server = createServer(getRequestListener(createApp(services, access).fetch, { overrideGlobalObjects: false }));
  await listen(server, host, options.port);
  void services.upkeep.run();

  async function close(): Promise<void> {
    server.close();
    server.closeAllConnections();
    await services.close();
  }

  const { port } = server.address() as AddressInfo;
  return { url: `http://${inUrl(WILDCARDS[host] ?? host)}:${port}`, needsToken: token !== undefined, close };
}
