import { readdirSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";

export interface Input {
  file: string;
  /** Roughly, after unzipping. */
  bytes: number;
}

const FILING_NAME = /\.(?:x?html?|txt|nc|pdf)(?:\.gz)?$/i;
/** Scans too, but not the hidden files and folders that some systems leave beside them. */
export const PAGES_NAME = /^(?!(?:.*[\\/])?\.).*\.(?:x?html?|txt|nc|pdf|png|jpe?g|tiff?)(?:\.gz)?$/is;
const GZIP_RATIO = 10;

/** Reading the file reports whatever is wrong with it, so here a failure is only an absence. */
function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function sized(file: string, stats: Stats | undefined): Input {
  return { file, bytes: (stats?.size ?? 0) * (/\.gz$/i.test(file) ? GZIP_RATIO : 1) };
}

/** The files named, with each folder replaced by the filings under it. A folder with none stays, and fails. */
export function listInputs(paths: readonly string[], wanted: RegExp = FILING_NAME): Input[] {
  return paths.flatMap((path) => {
    const stats = attempt(() => statSync(path));
    const names = stats?.isDirectory() ? attempt(() => readdirSync(path, { recursive: true, encoding: "utf8" })) : [];
    const files = (names ?? []).filter((name) => wanted.test(name)).map((name) => join(path, name));
    if (files.length === 0) return sized(path, stats);
    return files.sort().map((file) =>
      sized(
        file,
        attempt(() => statSync(file)),
      ),
    );
  });
}
