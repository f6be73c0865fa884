import { CodedError } from "../errors.js";

/** `server`: it could not be reached or refused. `answer`: it gave no valid score. `context`: the prompt was too long. */
export type RiskErrorCode = "input" | "server" | "answer" | "context";

/** Risk cannot be scored. The message is one line, and names the cause and the remedy. */
export class RiskError extends CodedError<RiskErrorCode> {
  override readonly name = "RiskError";
}
