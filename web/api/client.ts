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

/** Hono's client does not encode a path's parameters, and a company's id can be its name. */
export const ofCompany = (id: string): { company: string } => ({ company: encodeURIComponent(id) });

export const filingPage = (id: string): string =>
  api.filings[":id"].html.$url({ param: { id: encodeURIComponent(id) } }).href;
