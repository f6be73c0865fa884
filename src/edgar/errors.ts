import { CodedError } from "../errors.js";

/** `missing` and `unavailable` are of one request. The others stop every request. */
export type EdgarErrorCode = "missing" | "unavailable" | "contact" | "blocked";

/** EDGAR did not give what was asked for. The message is one line, with the cause and the remedy. */
export class EdgarError extends CodedError<EdgarErrorCode> {
  override readonly name = "EdgarError";
}

export const stopsEveryRequest = (error: unknown): boolean =>
  error instanceof EdgarError && (error.code === "contact" || error.code === "blocked");
