import { readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { groupBy } from "../../collections.js";
import { tickerName } from "../../edgar/companies.js";
import { RowsError } from "../../rows/errors.js";
import { cikIn } from "../companies/find.js";
import { type Company, labelOf } from "../companies/grouping.js";
import { WorkspaceError } from "../errors.js";

const DATA_FILE = /^[^.~].*\.(?:[ct]sv|txt|xlsx|jsonl?)(?:\.gz)?$/i;
/** With Stooq's `.us` and `_us_d`. */
const ENDING = /(?:[._]us(?:_d)?)?\.\w+(?:\.gz)?$/i;
const FILLER =
  /(?<![a-z])(?:adjusted|company|companyfacts|daily|data|facts|historical|history|prices?|stock)(?![a-z])/gi;
/** A share class stays with its ticker, so that BRK-B is not B's. */
const CAPITALS_OR_CIK = /(?<![A-Za-z\d])(?:(?:CIK|cik)\d+|0\d{9}|[A-Z]+(?:[-._][A-Z])?)(?![A-Za-z\d])/g;

/** The tickers and CIKs that a file's name may give. A word in small letters counts only if it stands alone. */
export function symbolsIn(file: string): string[] {
  const stem = basename(file).replace(ENDING, "");
  const bare = stem.replace(FILLER, "").replace(/^[-_ .]+|[-_ .]+$/g, "") || stem;
  const words = [bare, ...(bare.match(CAPITALS_OR_CIK) ?? [])];
  return [...new Set(words.map((word) => cikIn(word) ?? tickerName(word.replaceAll("_", "-"))))];
}

/** Finds a company's file under a folder. A lone file is `owner`'s, whatever its name. */
export function fileFinder(path: string, owner: Company | undefined): (company: Company) => string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new WorkspaceError("input", `there is no file or folder ${path}; check the path`);
  if (!stats.isDirectory() && owner) return () => path;
  const files = stats.isDirectory()
    ? readdirSync(path, { recursive: true, encoding: "utf8" })
        .filter((name) => DATA_FILE.test(basename(name)))
        .map((name) => join(path, name))
        .sort()
    : [path];
  const bySymbol = groupBy(
    files.flatMap((file) => symbolsIn(file).map((symbol) => ({ symbol, file }))),
    ({ symbol }) => symbol,
  );
  return (company) => {
    const [first, second] =
      [company.id, ...company.tickers.map(tickerName)].map((symbol) => bySymbol.get(symbol)).find(Boolean) ?? [];
    if (first && second)
      throw new RowsError(
        first.file,
        {},
        `${second.file} is also named for ${labelOf(company)}; keep one of them there`,
      );
    return first?.file;
  };
}
