import type { StoredTensor } from "../../tensor/stored.js";

export interface DownloadProgress {
  file: string;
  bytes: number;
  total: number;
}

export interface CheckpointOptions {
  /** A branch, tag or commit of a model on the hub. `name@revision` says the same. */
  revision?: string;
  onDownload?: (progress: DownloadProgress) => void;
  /** May throw, to refuse a model before its weights are downloaded. */
  checkConfig?: (config: Record<string, unknown>) => void;
}

/** A Hugging Face model's files, on this machine and checked. */
export interface Checkpoint {
  /** The hub name or the folder, as the user gave it, without a revision. */
  name: string;
  folder: string;
  /** The hub's commit. Null for a folder. */
  revision: string | null;
  /** A SHA-256 that changes whenever the weights or the configuration do. */
  fingerprint: string;
  /** `config.json`. */
  config: Record<string, unknown>;
  /** The floating-point tensors, named as in the file. */
  tensors: Map<string, StoredTensor>;
}
