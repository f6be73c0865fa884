/** `missing` is final. `unavailable` may pass. The others stop every request. */
export type EdgarErrorCode = "missing" | "unavailable" | "contact" | "blocked";

/** EDGAR did not give what was asked for. The message is one line, with the cause and the remedy. */
export class EdgarError extends Error {
  override readonly name = "EdgarError";

  constructor(
    readonly code: EdgarErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export const stopsEveryRequest = (error: unknown): boolean =>
  error instanceof EdgarError && (error.code === "contact" || error.code === "blocked");
