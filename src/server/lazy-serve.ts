import type { ServeOptions, Server } from "./serve.js";

/** Runs the web app and its API. It is loaded here, so that a program with no server does not wait for it. */
export async function serve(options?: ServeOptions): Promise<Server> {
  return (await import("./serve.js")).serve(options);
}
