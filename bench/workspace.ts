import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { corpusFiles } from "../scripts/corpus.js";
import { Workspace } from "../src/index.js";
import { type CommandLine, inBench, inScratch, medianSeconds, onOneCore, output, round, TENKAY } from "./processes.js";

const filings = corpusFiles().flatMap(({ form, path }) => (/^(?:10-?[KQ]|8-K|EX-99)/.test(form ?? "") ? path : []));
const RELEASE = readFileSync(inBench("../examples/quillmere/2025-q2-release.txt"), "utf8");
const FILINGS_EACH = 25;

export async function adding(): Promise<void> {
  const table: object[] = [];
  for (const [cores, run] of Object.entries({
    one: (line: CommandLine) => onOneCore([...line, "--jobs", "1"]),
    all: (line: CommandLine) => line,
  })) {
    await inScratch((folder) => {
      const add = run([...TENKAY, "add", ...filings, "--workspace", folder]);
      const [parse, first, again] = [
        medianSeconds(run([...TENKAY, "segments", "--json", ...filings]), 1),
        medianSeconds(add, 1),
        medianSeconds(add, 3),
      ];
      const megabytes = round(statSync(join(folder, "tenkay.db")).size / 1e6, 0);
      table.push({
        cores,
        "segments, s": round(parse),
        "add, s": round(first),
        ratio: round(first / parse),
        "add again, s": round(again),
        MB: megabytes,
      });
    });
  }
  console.log(`Adding the corpus's ${filings.length} filings`);
  console.table(table);
}

/** Releases of made companies, each with a text and an accession number of its own. */
function writeReleases(folder: string, from: number, to: number): void {
  for (let number = from; number < to; number++) {
    const company = String(8_000_000_000 + Math.floor(number / FILINGS_EACH));
    const text = RELEASE.replace(/\d{10}-\d\d-\d{6}/g, `${company}-25-${String(number).padStart(6, "0")}`)
      .replace(/(?<=CENTRAL INDEX KEY:\s+)\d+/, company)
      .replace(/quillmere|\bQLMR\b/gi, `Maker${company}`);
    writeFileSync(join(folder, `${number}.txt`), text);
  }
}

export function lookup(): Promise<void> {
  return inScratch(async (folder) => {
    const real = filings.filter((path) => path.includes("aapl-"));
    output([...TENKAY, "add", ...real, "--workspace", folder]);
    const workspace = await Workspace.open(folder);
    const stored = async (): Promise<number> =>
      (await workspace.companies()).reduce((sum, company) => sum + company.filings.length, 0);
    const table: object[] = [];
    for (const size of [100, 10_000]) {
      await inScratch(async (made) => {
        writeReleases(made, await stored(), size);
        await workspace.add([made]);
      });
      const times: number[] = [];
      for (let run = 0; run < 21; run++) {
        const started = performance.now();
        await workspace.history("AAPL");
        times.push(performance.now() - started);
      }
      const command = medianSeconds([...TENKAY, "segments", "AAPL", "--workspace", folder], 11);
      table.push({
        "filings stored": await stored(),
        "library, ms": round(times.sort((a, b) => a - b)[10] as number, 0),
        "command, s": round(command),
      });
    }
    console.log(`The series of a company with ${(await workspace.filings("AAPL")).length} filings`);
    console.table(table);
    await workspace.close();
  });
}
