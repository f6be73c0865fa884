import type { RuntimeOptions } from "../tensor/runtime.js";
import { loadModel, type Model } from "./model.js";

export const DEFAULT_ENCODER = "google-bert/bert-base-uncased";
/** Several times quicker, and trained to give like texts like vectors. */
export const DEFAULT_SMALL_ENCODER = "sentence-transformers/all-MiniLM-L6-v2";

export interface Progress {
  activity: string;
  done: number;
  total: number;
}

/** What everything that runs a model takes. */
export interface ModelOptions extends RuntimeOptions {
  /** A folder, a name on the hub, or a model that is already loaded. */
  model?: string | Model;
  onProgress?: (progress: Progress) => void;
}

export async function chosenModel({ model, onProgress }: ModelOptions, otherwise: string): Promise<Model> {
  if (typeof model === "object") return model;
  return loadModel(model ?? otherwise, {
    onDownload: ({ file, bytes, total }) => onProgress?.({ activity: `downloading ${file}`, done: bytes, total }),
  });
}
