import { setTimeout as sleep } from "node:timers/promises";
import { LIMITS } from "../document/limits.js";
import { EdgarError } from "./errors.js";

/** Decides when requests may go. One is shared by every client of a workspace, in any process. */
export interface Gate {
  /** Takes a turn if the last was `spacing` ms ago and no pause is on, and gives 0. Otherwise gives the ms to wait. */
  enter(spacing: number): Promise<number>;
  pauseUntil(instant: number): Promise<void>;
}

export interface EdgarOptions {
  /** Who is asking, as the SEC requires: an organisation and an email address. */
  contact?: string;
  /** Stands for both `https://www.sec.gov` and `https://data.sec.gov`. */
  edgarUrl?: string;
  signal?: AbortSignal;
  onNotice?: (message: string) => void;
}

/** In milliseconds. */
export interface Patience {
  /** Eight requests a second. Blocks have been reported just under the SEC's limit of ten. */
  spacing: number;
  firstRetry: number;
  /** A block lasts ten minutes, and any request during it makes it longer. */
  block: number;
  /** How long a response may send nothing. */
  silence: number;
}

export type Host = "www" | "data";

const USUAL_PATIENCE: Patience = { spacing: 125, firstRetry: 1000, block: 610_000, silence: 60_000 };
const MOST_TRIES = 5;
const MOST_BLOCKS = 3;
const LONGEST_PAUSE = 3_600_000;
const PAGE_SAMPLE = 20_000;

interface Reply {
  status: number;
  retryAfter: string | null;
  body: Buffer;
}

/** The encoding of EDGAR's feeds, indexes and headers. */
export const latin1 = (bytes: Uint8Array): string => new TextDecoder("latin1").decode(bytes);

export function checkContact(contact: string | undefined): string {
  const example = 'such as --contact "Acme Capital ops@acme.example"';
  if (!contact)
    throw new EdgarError(
      "contact",
      `the SEC requires a name and an email address with every request; give them once, ${example}`,
    );
  if (/^[ -~]+$/.test(contact) && /\S@\S+\.\S/.test(contact)) return contact;
  throw new EdgarError(
    "contact",
    `the contact must hold an email address, and only ASCII characters; give one ${example}`,
  );
}

/** A filing may quote any words, so only a page that is HTML from its start can be a refusal. */
function pageText({ body }: Reply): string {
  const start = latin1(body.subarray(0, PAGE_SAMPLE));
  return /^\s*<(?:!doctype html|html)/i.test(start) ? start : "";
}

export class EdgarClient {
  private readonly contact: string;
  private readonly patience: Patience;

  constructor(
    private readonly gate: Gate,
    readonly options: EdgarOptions & { patience?: Partial<Patience> },
  ) {
    this.contact = checkContact(options.contact);
    this.patience = { ...USUAL_PATIENCE, ...options.patience };
    if (options.edgarUrl !== undefined && !(/^https?:/i.test(options.edgarUrl) && URL.canParse(options.edgarUrl))) {
      throw new EdgarError(
        "missing",
        `${options.edgarUrl} is not an address for EDGAR; give one that begins with http:// or https://`,
      );
    }
  }

  /** `read` throws for a body that is not what was asked for, which is then asked for again. */
  async get<Result>(host: Host, path: string, read: (body: Uint8Array) => Result): Promise<Result> {
    const { edgarUrl = `https://${host}.sec.gov`, signal } = this.options;
    const url = edgarUrl.replace(/\/+$/, "") + path;
    for (let tries = 1; ; tries++) {
      try {
        const { status, body } = await this.pastBlocks(url);
        // EDGAR answers 403 for some paths that do not exist.
        const isMissing = status === 404 || (status === 403 && body.includes("<Code>AccessDenied</Code>"));
        if (isMissing) throw new EdgarError("missing", `EDGAR has nothing at ${url}`);
        if (status !== 200) throw new Error(`it answered ${status}`);
        return read(body);
      } catch (error) {
        signal?.throwIfAborted();
        if (error instanceof EdgarError) throw error;
        const { message, cause } = error as Error;
        const problem = (cause instanceof Error ? cause.message : message).split("\n")[0];
        if (tries >= MOST_TRIES)
          throw new EdgarError("unavailable", `${url} could not be fetched (${problem}); try again later`);
        await sleep(this.patience.firstRetry * 2 ** (tries - 1), undefined, { signal });
      }
    }
  }

  private async pastBlocks(url: string): Promise<Reply> {
    for (let blocks = 1; ; blocks++) {
      const reply = await this.request(url);
      const page = pageText(reply);
      // This page has also carried the title of a block, and waiting does not cure it.
      if (page.includes("Undeclared Automated Tool")) {
        throw new EdgarError(
          "contact",
          `the SEC did not accept the contact "${this.contact}"; give your organisation's name and a real email address with --contact`,
        );
      }
      if (reply.status !== 429 && !page.includes("Request Rate Threshold Exceeded")) return reply;
      const asked = /^\d+$/.test(reply.retryAfter ?? "")
        ? Number(reply.retryAfter) * 1000
        : Date.parse(reply.retryAfter ?? "") - Date.now();
      await this.gate.pauseUntil(Date.now() + Math.min(asked >= 0 ? asked : this.patience.block, LONGEST_PAUSE));
      if (blocks === MOST_BLOCKS) {
        throw new EdgarError(
          "blocked",
          "the SEC keeps blocking this address for too many requests; stop other programs that use EDGAR, and try again later",
        );
      }
    }
  }

  private async waitForTurn(): Promise<void> {
    const { signal, onNotice } = this.options;
    const { spacing } = this.patience;
    for (let wait = await this.gate.enter(spacing); wait > 0; wait = await this.gate.enter(spacing)) {
      if (wait > 2 * spacing)
        onNotice?.(`the SEC has blocked this address for too many requests; waiting ${Math.ceil(wait / 1000)} s`);
      await sleep(wait, undefined, { signal });
    }
  }

  private async request(url: string): Promise<Reply> {
    const { signal } = this.options;
    await this.waitForTurn();
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(new Error("it stopped answering")), this.patience.silence);
    const abort = (): void => stop.abort(signal?.reason);
    signal?.throwIfAborted();
    signal?.addEventListener("abort", abort);
    try {
      const headers = { "User-Agent": `${this.contact} (Tenkay)`, "Accept-Encoding": "gzip, deflate" };
      const response = await fetch(url, { headers, signal: stop.signal });
      const pieces: Uint8Array[] = [];
      let size = 0;
      for await (const piece of response.body ?? []) {
        timer.refresh();
        pieces.push(piece);
        size += piece.length;
        if (size > LIMITS.bytes)
          throw new EdgarError("missing", `${url} is larger than the limit of ${LIMITS.bytes / 1e6} MB`);
      }
      return { status: response.status, retryAfter: response.headers.get("retry-after"), body: Buffer.concat(pieces) };
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }
}
