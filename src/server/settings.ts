import { createRequire } from "node:module";
import { dirname } from "node:path";

export interface ServeOptions {
  /** The workspace's folder, which is made if need be. */
  workspace?: string;
  /** A `postgres://` address at which the workspace is kept. Its folder then holds only `models`. */
  database?: string;
  /** 0 takes any free one. Default: 8410, or a free one if that is taken. */
  port?: number;
  /** Default: 127.0.0.1. Any address but loopback needs a token. */
  host?: string;
  /** What every request must carry. */
  token?: string;
  /** Further names by which it is reached, such as a proxy's. */
  allowedHosts?: readonly string[];
  /** Folders of trained models. They are offered by name, with those in the workspace's `models` folder. */
  forecasters?: readonly string[];
  classifiers?: readonly string[];
  /** In place of the usual models. */
  explainModel?: string;
  headingsModel?: string;
  /** Of one file, in megabytes. Default: 100. */
  uploadLimit?: number;
  /** Whether to poll EDGAR, once a company is followed and a contact is set. Default: true. */
  watch?: boolean;
  /** Seconds between polls. Default: 60. */
  interval?: number;
  contact?: string;
  edgarUrl?: string;
  /** Tells the app that its filings are the examples. */
  demo?: boolean;
  /** For an error whose details are not for a client. */
  onProblem?: (message: string) => void;
}

/** What the server's child processes are told. It is plain data. */
export interface Settings extends Pick<ServeOptions, "explainModel" | "headingsModel" | "edgarUrl"> {
  workspace: string;
  /** That folder, or a database's address. */
  location: string;
  forecasters: readonly string[];
  classifiers: readonly string[];
}

export const LIMITS = {
  /** Of any request but an upload. */
  bodyBytes: 1_000_000,
  /** That wait or run. */
  jobs: 32,
  /** Of targets, files or filings in one job. */
  batch: 500,
  /** Of a text to explain, in characters. */
  sentence: 1000,
} as const;

const require = createRequire(import.meta.url);

export const packageFolder = (): string => dirname(require.resolve("#package"));
export const packageVersion = (): string => require("#package").version;
