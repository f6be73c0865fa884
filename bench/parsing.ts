import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { type CorpusFile, corpusFiles } from "../scripts/corpus.js";
import {
  type CommandLine,
  inBench,
  installPeers,
  medianSeconds,
  onOneCore,
  output,
  PYTHON,
  peakMegabytes,
  round,
  TENKAY,
} from "./processes.js";

interface Timing {
  name: string;
  /** Null for a file on which the parser failed. */
  files: ({ seconds: number; items: number; tables: number } | null)[];
}

const unzip = (path: string): Buffer => gunzipSync(readFileSync(path));
const pathsIn = (folder: string): string[] =>
  corpusFiles().flatMap(({ file, path }) => (file.startsWith(`${folder}/`) && file.endsWith(".htm.gz") ? path : []));
const bySize = (paths: string[]): string[] =>
  paths
    .map((path) => ({ path, bytes: unzip(path).length }))
    .sort((a, b) => a.bytes - b.bytes)
    .map(({ path }) => path);
const annualReports = pathsIn("10-K");

export function peers(): void {
  installPeers("parsers");
  const commands: CommandLine[] = [
    [process.execPath, inBench("time-tenkay.js")],
    [PYTHON, inBench("peers/time_parser.py"), "doc2dict"],
    [PYTHON, inBench("peers/time_parser.py"), "edgartools"],
  ];
  const timings = commands.map((command): Timing => JSON.parse(output(onOneCore([...command, ...annualReports]))));
  const readByAll = (_: unknown, index: number): boolean => timings.every(({ files }) => files[index]);
  const paths = annualReports.filter(readByAll);
  const megabytes = paths.reduce((sum, path) => sum + unzip(path).length, 0) / 1e6;
  const total = ({ files }: Timing, field: "seconds" | "items" | "tables"): number =>
    files.filter(readByAll).reduce((sum, file) => sum + (file?.[field] ?? 0), 0);
  console.log(`Items and tables of ${paths.length} 10-Ks (${round(megabytes, 0)} MB), one core each`);
  console.table(
    timings.map((timing) => ({
      parser: timing.name,
      seconds: round(total(timing, "seconds")),
      "MB/s": round(megabytes / total(timing, "seconds")),
      "times Tenkay's": round(total(timing, "seconds") / total(timings[0] as Timing, "seconds")),
      items: total(timing, "items"),
      tables: total(timing, "tables"),
    })),
  );
}

export function startup(): void {
  installPeers("parsers");
  const releases = bySize(pathsIn("earnings"));
  const segments = (path: string | undefined): CommandLine => [...TENKAY, "segments", path ?? ""];
  const commands: Record<string, CommandLine> = {
    "tenkay segments, the smallest release": segments(releases[0]),
    "tenkay segments, the median release": segments(releases[releases.length >> 1]),
    "tenkay segments, the largest release": segments(releases.at(-1)),
    "python: import edgar": [PYTHON, "-c", "import edgar"],
    "python: from edgar import Company": [PYTHON, "-c", "from edgar import Company"],
    "python: import its release reader": [PYTHON, "-c", "from edgar.earnings import EarningsRelease"],
    "node: do nothing": [process.execPath, "-e", "0"],
  };
  console.table(
    Object.entries(commands).map(([command, line]) => ({ command, seconds: round(medianSeconds(line, 11), 3) })),
  );
}

export function cores(): void {
  console.log(`The command line on ${annualReports.length} gzipped 10-Ks, with --json`);
  console.table(
    ["items", "tables", "segments"].map((command) => {
      const line: CommandLine = [...TENKAY, command, "--json", ...annualReports];
      const [one, all] = [medianSeconds(onOneCore([...line, "--jobs", "1"]), 3), medianSeconds(line, 3)];
      return {
        command,
        "one core": round(one),
        [`${availableParallelism()} cores`]: round(all),
        gain: round(one / all),
      };
    }),
  );
}

type Kind = "inline XBRL" | "plain text";

/** Inline XBRL is mostly markup. Plain text holds ten times as much to the megabyte. */
const LARGE_FILINGS: { kind: Kind; megabytes: number }[] = [
  ...[25, 50, 100].map((megabytes) => ({ kind: "inline XBRL" as const, megabytes })),
  ...[25, 50].map((megabytes) => ({ kind: "plain text" as const, megabytes })),
];

/** One submission that holds real 10-Ks, one after another, until it is big enough. */
function submissionOf(kind: Kind, megabytes: number): string {
  const isOfKind = (file: CorpusFile): boolean =>
    kind === "plain text" ? file.file.endsWith(".txt.gz") && (file.period ?? "") < "2001" : file.inline_xbrl;
  const paths = corpusFiles().flatMap((file) => (file.form === "10-K" && isOfKind(file) ? file.path : []));
  let submission = "";
  for (let index = 0; submission.length < megabytes * 1e6; index++) {
    const text = unzip(paths[index % paths.length] as string).toString();
    submission += `<DOCUMENT>\n<TYPE>10-K\n<TEXT>\n${/<TEXT>(.*?)<\/TEXT>/s.exec(text)?.[1] ?? text}\n</TEXT>\n</DOCUMENT>\n`;
  }
  return submission;
}

export function size(): void {
  const folder = mkdtempSync(join(tmpdir(), "tenkay-bench-"));
  const path = join(folder, "filing.txt");
  console.log("One large filing");
  console.table(
    LARGE_FILINGS.flatMap(({ kind, megabytes }) => {
      const submission = submissionOf(kind, megabytes);
      writeFileSync(path, submission);
      return ["items", "tables", "segments"].map((command) => {
        const line: CommandLine = [...TENKAY, command, "--json", path];
        return {
          command,
          kind,
          MB: round(submission.length / 1e6, 0),
          seconds: round(medianSeconds(line, 1)),
          "peak MB": round(peakMegabytes(line), 0),
        };
      });
    }),
  );
  rmSync(folder, { recursive: true });
}
