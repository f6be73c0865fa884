export type WorkspaceErrorCode = "storage" | "unknown" | "ambiguous" | "input";

/** The message is one line, with the cause and the remedy. */
export class WorkspaceError extends Error {
  override readonly name = "WorkspaceError";

  constructor(
    readonly code: WorkspaceErrorCode,
    message: string,
  ) {
    super(message);
  }
}
