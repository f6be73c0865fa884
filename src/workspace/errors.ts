import { CodedError } from "../errors.js";

export type WorkspaceErrorCode = "storage" | "unknown" | "ambiguous" | "input" | "conflict";

/** The message is one line, with the cause and the remedy. */
export class WorkspaceError extends CodedError<WorkspaceErrorCode> {
  override readonly name = "WorkspaceError";
}
