import { CodedError, messageOf } from "../errors.js";
import type { Settings } from "./settings.js";
import { forClient } from "./wording.js";

export const STATUSES = {
  input: 400,
  ambiguous: 400,
  token: 401,
  foreign: 403,
  unknown: 404,
  conflict: 409,
  "too-large": 413,
  /** A filing or a model cannot be used. */
  unusable: 422,
  contact: 428,
  busy: 429,
  internal: 500,
  /** EDGAR or the model hub did not answer. */
  upstream: 502,
  storage: 503,
} as const;

export type ServerErrorCode = keyof typeof STATUSES;

/** The message is one line, with the cause and the remedy. */
export class ServerError extends CodedError<ServerErrorCode> {
  override readonly name = "ServerError";
}

/** An error as a client is told it. */
export interface Failure {
  code: ServerErrorCode;
  message: string;
}

function codeOf({ name, code }: CodedError<string>): ServerErrorCode {
  if (name === "EdgarError" && code === "missing") return "unknown";
  if (Object.hasOwn(STATUSES, code)) return code as ServerErrorCode;
  return name === "EdgarError" || code === "download" ? "upstream" : "unusable";
}

/** An error that was not foreseen may say anything, so it goes to `log` and not to the client. */
export function failureOf(error: unknown, settings: Settings, log: (message: string) => void): Failure {
  if (error instanceof ServerError) return { code: error.code, message: error.message };
  if (error instanceof CodedError) return { code: codeOf(error), message: forClient(error.message, settings) };
  log(`error: ${(error instanceof Error && error.stack) || messageOf(error)}`);
  return { code: "internal", message: "the server failed; its terminal shows why" };
}
