import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { onTestFinished } from "vitest";
import { CORPUS } from "../../scripts/corpus.js";

export type Reply = string | Buffer | ((response: ServerResponse, request: IncomingMessage) => void);

export const CONTACT = "Test Capital test@example.com";
const NO_SUCH_KEY = "<Error><Code>NoSuchKey</Code></Error>";

export const recorded = (name: string): Buffer => gunzipSync(readFileSync(join(CORPUS, `${name}.gz`)));
export const answer =
  (status: number, body: string | Buffer = "", headers = {}): Reply =>
  (response) =>
    response.writeHead(status, headers).end(body);

/** A loopback server. A path gives its replies in turn, and then its last again; any other is missing. */
export async function serve(routes: Record<string, Reply | Reply[]>) {
  const requests: { path: string; at: number; agent?: string; body: string }[] = [];
  const server = createServer(async (request, response) => {
    const [path, at] = [request.url as string, Date.now()];
    let body = "";
    for await (const piece of request) body += piece;
    const replies = [routes[path] ?? routes[path.split("?")[0] as string] ?? answer(404, NO_SUCH_KEY)].flat();
    const reply = (replies[requests.filter((earlier) => earlier.path === path).length] ?? replies.at(-1)) as Reply;
    requests.push({ path, at, agent: request.headers["user-agent"], body });
    if (typeof reply === "function") reply(response, request);
    else response.end(reply);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, routes, requests };
}
