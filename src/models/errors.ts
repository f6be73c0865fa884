import { CodedError } from "../errors.js";

export type ModelErrorCode = "missing" | "download" | "damaged" | "unsupported" | "input" | "training";

/** A model cannot be loaded or used. The message is one line, and names the model, the cause and the remedy. */
export class ModelError extends CodedError<ModelErrorCode> {
  override readonly name = "ModelError";
}
