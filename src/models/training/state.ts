import { join } from "node:path";
import type { AdamW } from "../../tensor/adamw.js";
import type { Parameter } from "../../tensor/parameter.js";
import type { StoredTensor } from "../../tensor/stored.js";
import { isFile } from "../checkpoint/files.js";
import { readFloats } from "../checkpoint/floats.js";
import { readSafetensors, type TensorToWrite, writeSafetensors } from "../checkpoint/safetensors.js";

/** `loss` is on the validation examples. A task adds its own measures. */
export type Validation = { step: number; loss: number } & Record<string, number>;

/** Where a run stands. Random draws follow from the seed and the step, so they need no saving. */
export interface Position {
  step: number;
  history: Validation[];
  /** The losses of the steps since the last validation. */
  recentLosses: number[];
}

export interface State extends Position {
  /** The weights at the best validation, in the order of the optimiser's parameters. */
  best: Float32Array[] | null;
}

/** Where a run's state is saved, and a hash of all that decides what the run learns. */
export interface Store {
  folder: string;
  identity: string;
}

export const statePath = (folder: string): string => join(folder, "state.safetensors");

/** Of the run whose state is saved in `folder`. Null if none is. */
export function savedIdentity(folder: string): string | null {
  return isFile(statePath(folder)) ? (readSafetensors(statePath(folder)).metadata.identity ?? "") : null;
}

/** One file, replaced whole, so that a kill at any moment leaves a state to resume from. */
export async function saveState({ folder, identity }: Store, state: State, { moments }: AdamW): Promise<void> {
  const { best, ...position } = state;
  const entries = [...moments].flatMap(([{ name, shape, data }, { first, second }], index) =>
    Object.entries({ weights: data, first, second, best: best?.[index] }).flatMap(([role, values]): TensorToWrite[] =>
      values ? [{ name: `${role}.${name}`, shape, type: "float32", data: () => values }] : [],
    ),
  );
  await writeSafetensors(statePath(folder), entries, { identity, position: JSON.stringify(position) });
}

/** Puts the saved weights and moments in place. With nothing saved, it gives the state at the start. */
export function restoreState(folder: string | undefined, { moments }: AdamW): State {
  if (!folder || !isFile(statePath(folder))) return { step: 0, history: [], recentLosses: [], best: null };
  const { tensors, metadata } = readSafetensors(statePath(folder));
  const read = (role: string, { name }: Parameter): Float32Array =>
    readFloats(tensors.get(`${role}.${name}`) as StoredTensor);
  for (const [parameter, { first, second }] of moments) {
    parameter.data = read("weights", parameter);
    first.set(read("first", parameter));
    second.set(read("second", parameter));
  }
  const position: Position = JSON.parse(metadata.position as string);
  const best = position.history.length > 0 ? [...moments.keys()].map((parameter) => read("best", parameter)) : null;
  return { ...position, best };
}
