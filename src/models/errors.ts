export type ModelErrorCode = "missing" | "download" | "damaged" | "unsupported" | "input" | "training";

/** A model cannot be loaded or used. The message is one line, and names the model, the cause and the remedy. */
export class ModelError extends Error {
  override readonly name = "ModelError";

  constructor(
    readonly code: ModelErrorCode,
    message: string,
  ) {
    super(message);
  }
}
