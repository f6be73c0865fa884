import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { pathToFileURL } from "node:url";
import type { Cover } from "../../document/types.js";
import { stopsEveryRequest } from "../../edgar/errors.js";
import { sha256 } from "../../hash.js";
import { onThreads, PARALLEL_BYTES } from "../../threads.js";
import type { Database } from "../database/schema.js";
import { currentAnalyser } from "../filings/analyser.js";
import { filingOfAccession, filingOfFile, storeFiling } from "../filings/store.js";
import runParseTask, { failed, type ParseOutcome, type ParseTask } from "../filings/worker.js";

/** A filing that may be added. */
export interface Candidate {
  /** A path as it was given, an upload's name, or an accession number. */
  origin: string;
  /** In full, for a file that stays where it is. */
  path?: string;
  accession?: string;
  encoding?: string;
  /** Roughly. */
  bytes: number;
  fetch(): Promise<Uint8Array>;
  /** Whether to keep it, once its cover is known. */
  keeps?(cover: Cover): boolean;
}

/** Once `added` is given, the filing is on disk. */
export type Added = { origin: string } & (
  | { status: "added"; id: string; cover: Cover; figures: number }
  | { status: "already stored"; id: string }
  | { status: "skipped"; cover: Cover }
  | { status: "failed"; error: string }
);

export interface PipelineOptions {
  /** How many filings to parse at once. Default: one for each core. */
  jobs?: number;
  signal?: AbortSignal;
  isNews?: boolean;
}

interface Tag {
  index: number;
  hash?: string;
  /** Set if there is nothing to parse. */
  settled?: Added;
}

async function* inTurn(tasks: AsyncIterable<ParseTask<Tag>>): AsyncGenerator<ParseOutcome<Tag>> {
  for await (const task of tasks) yield runParseTask(task);
}

/** Fetches, parses and stores each candidate that is new, in order. One that fails does not stop the rest. */
export async function* addCandidates(
  database: Database,
  candidates: readonly Candidate[],
  options: PipelineOptions,
): AsyncGenerator<Added> {
  const { jobs = availableParallelism(), signal, isNews } = options;
  const analyser = await currentAnalyser(database);
  let fatal: unknown;

  async function taskFor({ origin, accession, encoding, fetch }: Candidate, index: number): Promise<ParseTask<Tag>> {
    const settledAs = (settled: Added): ParseTask<Tag> => ({ tag: { index, settled }, original: null, analyser });
    let id = accession && (await filingOfAccession(database, accession));
    if (id) return settledAs({ origin, status: "already stored", id });
    const bytes = await fetch().catch((error: Error) => error);
    if (bytes instanceof Error) {
      if (stopsEveryRequest(bytes) || bytes.name === "WorkspaceError" || signal?.aborted) throw bytes;
      return settledAs({
        origin,
        status: "failed",
        error: bytes.message,
      });
    }
    const hash = sha256(bytes) + (encoding ?? "");
    id = await filingOfFile(database, hash);
    return id
      ? settledAs({ origin, status: "already stored", id })
      : { tag: { index, hash }, original: { origin, bytes, encoding }, analyser };
  }

  /** What was fetched before a fatal error is still stored. */
  async function* tasksFrom(start: number, first: ParseTask<Tag>): AsyncGenerator<ParseTask<Tag>> {
    yield first;
    try {
      for (let index = start + 1; index < candidates.length && !signal?.aborted; index++)
        yield await taskFor(candidates[index] as Candidate, index);
    } catch (error) {
      fatal = error;
    }
  }

  async function stored({ tag, parsed, error = "" }: ParseOutcome<Tag>): Promise<Added> {
    const { origin, path, encoding, keeps } = candidates[tag.index] as Candidate;
    if (!parsed) return tag.settled ?? { origin, status: "failed", error };
    const { cover, analysis } = parsed;
    if (keeps?.(cover) === false) return { origin, status: "skipped", cover };
    const { id, isNew } = await storeFiling(database, parsed, {
      origin: path ?? origin,
      hash: tag.hash as string,
      encoding,
      isNews,
    });
    return isNew
      ? { origin, status: "added", id, cover, figures: analysis.figures }
      : { origin, status: "already stored", id };
  }

  // Threads start only at the first filing that needs parsing, and only if enough may follow it.
  for (const [index, candidate] of candidates.entries()) {
    const first = await taskFor(candidate, index);
    if (first.tag.settled) {
      yield first.tag.settled;
      continue;
    }
    const rest = candidates.slice(index);
    const threads = rest.reduce((sum, { bytes }) => sum + bytes, 0) > PARALLEL_BYTES ? Math.min(jobs, rest.length) : 1;
    const tasks = tasksFrom(index, first);
    const worker = (): string => pathToFileURL(createRequire(import.meta.url).resolve("#workspace-worker")).href;
    for await (const outcome of threads > 1 ? onThreads(tasks, { worker: worker(), threads }, failed) : inTurn(tasks))
      yield await stored(outcome);
    break;
  }
  signal?.throwIfAborted();
  if (fatal) throw fatal;
}
