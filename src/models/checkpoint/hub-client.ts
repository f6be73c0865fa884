import { createHash } from "node:crypto";
import { writeAtomically } from "../atomic-write.js";
import { ModelError } from "../errors.js";
import { COMMIT, type HubFile, type Listing, listingSchema } from "./hub-cache.js";
import type { CheckpointOptions } from "./types.js";

const LOOKUP_TIMEOUT_MS = 30_000;

async function* checked(
  body: AsyncIterable<Uint8Array>,
  file: HubFile,
  onBytes: (bytes: number) => void,
): AsyncGenerator<Uint8Array> {
  const hash = file.lfs_sha256 ? createHash("sha256") : createHash("sha1").update(`blob ${file.size}\0`);
  let bytes = 0;
  for await (const chunk of body) {
    bytes += chunk.length;
    if (bytes > file.size) throw new Error(`more than its ${file.size} bytes arrived`);
    hash.update(chunk);
    yield chunk;
    onBytes(bytes);
  }
  if (bytes < file.size) throw new Error(`only ${bytes} of ${file.size} bytes arrived`);
  if (hash.digest("hex") !== (file.lfs_sha256 ?? file.blob_id)) throw new Error("its hash is wrong");
}

/** Every request made for one model. */
export class HubClient {
  private readonly endpoint: string = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");

  constructor(
    private readonly name: string,
    private readonly revision: string,
  ) {}

  findCommit(): Promise<string> {
    return this.attempt("look up the revision", async () => {
      const { modelInfo } = await import("@huggingface/hub");
      const { name, revision } = this;
      const { sha } = await modelInfo({ name, revision, additionalFields: ["sha"], ...this.lookupOptions() });
      if (!COMMIT.test(sha)) throw new Error("the answer names no commit");
      return sha;
    });
  }

  list(commit: string): Promise<Listing> {
    return this.attempt("list the files", async () => {
      const { listFiles } = await import("@huggingface/hub");
      const repo = { type: "model", name: this.name } as const;
      const entries = listFiles({ repo, revision: commit, recursive: true, ...this.lookupOptions() });
      const files: Record<string, unknown> = {};
      for await (const { type, path, size, oid, lfs, xetHash } of entries) {
        if (type !== "file") continue;
        files[path] = { size, blob_id: oid, lfs_sha256: lfs?.oid, lfs_size: lfs?.size, xet_hash: xetHash };
      }
      const listing = listingSchema.safeParse(files);
      if (!listing.success) throw new Error("the answer lacks sizes or hashes");
      return listing.data;
    });
  }

  download(commit: string, name: string, file: HubFile, target: string, options: CheckpointOptions): Promise<void> {
    return this.attempt(`download ${name}`, async () => {
      const report = (bytes: number): void => options.onDownload?.({ file: name, bytes, total: file.size });
      const { body } = await this.request(`${this.endpoint}/${this.name}/resolve/${commit}/${name}`);
      if (!body) throw new Error("the answer is empty");
      report(0);
      await writeAtomically(target, checked(body, file, report));
    });
  }

  private lookupOptions(): { hubUrl: string; fetch: typeof fetch } {
    return { hubUrl: this.endpoint, fetch: (url) => this.request(String(url), AbortSignal.timeout(LOOKUP_TIMEOUT_MS)) };
  }

  /** Only the hub itself gets the token: `fetch` drops the header when a redirect leaves the origin. */
  private async request(url: string, signal?: AbortSignal): Promise<Response> {
    const token = new URL(url).origin === new URL(this.endpoint).origin ? process.env.HF_TOKEN?.trim() : undefined;
    // `fetch` would quote a malformed header in its error.
    if (token && /[^!-~]/.test(token)) throw new Error("HF_TOKEN holds characters that no token has");
    const response = await fetch(url, { signal, headers: token ? { authorization: `Bearer ${token}` } : {} });
    if (response.ok) return response;
    await response.body?.cancel();
    throw this.refusal(response);
  }

  private refusal({ status, headers }: Response): Error {
    const page = `${this.endpoint}/${this.name}`;
    const reason = headers.get("x-error-code");
    if (reason === "RevisionNotFound")
      return new ModelError("missing", `${this.name} has no revision ${this.revision}; choose one listed at ${page}`);
    if (reason === "GatedRepo" || status === 403)
      return new ModelError(
        "missing",
        `${this.name} is gated or blocked (HTTP ${status}); ask for access at ${page} and set HF_TOKEN, or give a folder that holds it`,
      );
    // The hub answers 401 for a name that does not exist, so as not to reveal private ones.
    if (status === 401 || status === 404)
      return new ModelError(
        "missing",
        `${this.name} is neither a folder nor a public model at ${this.endpoint} (HTTP ${status}); check the name, or set HF_TOKEN if it is private`,
      );
    return new Error(`HTTP ${status}`);
  }

  private async attempt<T>(action: string, run: () => Promise<T>): Promise<T> {
    if (/^(?:1|on|yes|true)$/i.test(process.env.HF_HUB_OFFLINE ?? ""))
      throw new ModelError(
        "missing",
        `${this.name} is not in the cache, or only part of it is, and HF_HUB_OFFLINE is set; unset it to download the model`,
      );
    try {
      return await run();
    } catch (error) {
      if (error instanceof ModelError || !(error instanceof Error)) throw error;
      const cause = ((error.cause instanceof Error && error.cause.message) || error.message).replace(/\s+/g, " ");
      const remedy =
        "path" in error || "syscall" in error ? "free some space or set HF_HUB_CACHE" : "check the connection";
      throw new ModelError(
        "download",
        `${this.name}: could not ${action} from ${this.endpoint} (${cause}); ${remedy} and try again`,
      );
    }
  }
}
