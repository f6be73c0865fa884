import { CodedError } from "../errors.js";

export type FilingErrorCode =
  "unreadable" | "empty" | "binary" | "truncated" | "not-a-filing" | "limit" | "encrypted" | "damaged";

/** The input cannot be read as a filing. The message is one line and names the cause. */
export class FilingError extends CodedError<FilingErrorCode> {
  override readonly name = "FilingError";
}
