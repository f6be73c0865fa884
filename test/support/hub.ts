import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, type RequestListener, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** The hub keeps these in LFS, and sends a request for one on to another host. */
const LARGE_FILE = /\.(?:safetensors|bin)$/;

export interface FakeHub {
  /** For `HF_ENDPOINT`. */
  url: string;
  requests: { host: "hub" | "storage"; path: string; authorization: string | undefined }[];
  /** Answers every request with this status and `X-Error-Code`. */
  refusal?: [status: number, code?: string];
  /** Spoils each large file on its way. */
  fault?: "cut" | "corrupt";
  /** Commits the folder's present files to `main`, and returns the commit. */
  publish(folder: string): string;
}

const digest = (algorithm: string, ...parts: (string | Buffer)[]) =>
  parts.reduce((hash, part) => hash.update(part), createHash(algorithm)).digest("hex");

function treeEntry([path, bytes]: [string, Buffer]) {
  const size = bytes.length;
  const lfs = LARGE_FILE.test(path) ? { oid: digest("sha256", bytes), size } : undefined;
  return { type: "file", path, size, oid: digest("sha1", `blob ${size}\0`, bytes), lfs };
}

async function listen(listener: RequestListener): Promise<string> {
  const server = createServer(listener);
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

function refuse(response: ServerResponse, status: number, code = "") {
  response.writeHead(status, { "x-error-code": code }).end();
}

/** Serves a folder as the hub serves the model `name`, on loopback, until the test ends. */
export async function serveHub(name: string, folder: string): Promise<FakeHub> {
  const commits = new Map<string, Map<string, Buffer>>();
  let main = "";

  const storageUrl = await listen(({ url = "", headers }, response) => {
    hub.requests.push({ host: "storage", path: url, authorization: headers.authorization });
    const [, commit = "", file = ""] = url.split("/");
    const bytes = commits.get(commit)?.get(file) ?? Buffer.alloc(0);
    response.writeHead(200, { "content-length": bytes.length });
    if (hub.fault === "cut") response.write(bytes.subarray(0, bytes.length / 2), () => response.destroy());
    else response.end(hub.fault === "corrupt" ? Buffer.from(bytes).reverse() : bytes);
  });

  const url = await listen(({ url = "", headers }, response) => {
    const path = url.replace(/\?.*/, "");
    hub.requests.push({ host: "hub", path, authorization: headers.authorization });
    if (hub.refusal) return refuse(response, ...hub.refusal);
    const [, repo, action, revision = "", file = ""] =
      /^(?:\/api\/models)?\/(.+)\/(revision|tree|resolve)\/([^/]+)\/?(.*)$/.exec(path) ?? [];
    if (repo !== name) return refuse(response, 401, "RepoNotFound");
    const commit = revision === "main" ? main : revision;
    const files = commits.get(commit);
    if (!files) return refuse(response, 404, "RevisionNotFound");
    if (action === "revision") return response.end(JSON.stringify({ id: name, sha: commit }));
    if (action === "tree") return response.end(JSON.stringify([...files].map(treeEntry)));
    if (!files.has(file)) return refuse(response, 404, "EntryNotFound");
    if (LARGE_FILE.test(file)) return response.writeHead(302, { location: `${storageUrl}/${commit}/${file}` }).end();
    response.end(files.get(file));
  });

  const hub: FakeHub = {
    url,
    requests: [],
    publish(source) {
      const names = readdirSync(source, { withFileTypes: true }).filter((entry) => !entry.isDirectory());
      const files = new Map(names.map((entry) => [entry.name, readFileSync(join(source, entry.name))]));
      main = digest("sha1", main, ...files.values());
      commits.set(main, files);
      return main;
    },
  };
  hub.publish(folder);
  return hub;
}
