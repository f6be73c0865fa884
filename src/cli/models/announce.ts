import { hindsightIn } from "../../document/as-of.js";
import type { Engine } from "../../models/engine.js";
import { tell } from "../streams.js";

/** Says what computes the results, and whether it could have been used on the `--as-of` day. */
export function announce({ model, device, precision }: Engine, asOf?: string): void {
  const { name, revision, trainedUntil } = model;
  tell(`${name}${revision ? `@${revision.slice(0, 7)}` : ""} on ${device} in ${precision}`);
  const end = asOf && hindsightIn(trainedUntil, asOf);
  if (end) tell(`warning: the model's training data ${end}, so it may know of things after ${asOf}`);
}
