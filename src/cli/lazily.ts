import { messageOf } from "../errors.js";
import { fail } from "./streams.js";

type Action = (...args: never[]) => Promise<void>;

/** An action's code is loaded on demand, so that the other commands start sooner. */
export function lazily(load: () => Promise<Action>): (...args: unknown[]) => Promise<void> {
  return async (...args) => (await load())(...(args as never[])).catch((error: unknown) => fail(messageOf(error)));
}
