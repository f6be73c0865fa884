import { type ClientResponse, DetailedError, hc, parseResponse } from "hono/client";
import type { Api } from "../../src/server/api.js";
import type { Refusal } from "./types.js";

export const api = hc<Api>(`${location.origin}/api`);

export class ApiError extends Error {
  constructor(
    readonly code: Refusal["code"] | "unreachable",
    message: string,
  ) {
    super(message);
  }
}

export const failedWith = (error: unknown, code: ApiError["code"]): boolean =>
  error instanceof ApiError && error.code === code;

function explain(error: unknown): never {
  const refusal: Refusal | undefined = error instanceof DetailedError ? error.detail?.data?.error : undefined;
  if (refusal) throw new ApiError(refusal.code, refusal.message);
  throw new ApiError("unreachable", "the server did not answer; check that `tenkay serve` is running");
}

/** A route's answer. A failure is thrown as an `ApiError`. */
export function ask<Answer extends ClientResponse<unknown>>(
  request: Promise<Answer>,
): Promise<Awaited<ReturnType<typeof parseResponse<Answer>>>> {
  return parseResponse(request).catch(explain) as never;
}

/** Saves a route's file under the name that it gives. A plain link could not show why it failed. */
export async function download(request: Promise<ClientResponse<unknown>>): Promise<void> {
  const response = await request.catch(explain);
  if (!response.ok) await ask(request);
  const href = URL.createObjectURL(await response.blob().catch(explain));
  const name = response.headers.get("content-disposition")?.match(/filename="(.+)"/)?.[1];
  Object.assign(document.createElement("a"), { href, download: name ?? "" }).click();
  URL.revokeObjectURL(href);
}

/** Hono's client does not encode a path's parameters, and a company's id can be its name. */
export const ofCompany = (id: string): { company: string } => ({ company: encodeURIComponent(id) });

export const filingPage = (id: string): string =>
  api.filings[":id"].html.$url({ param: { id: encodeURIComponent(id) } }).href;
