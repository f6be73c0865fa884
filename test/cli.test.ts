import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { objects, tenkay } from "./support/command.js";
import { page } from "./support/html.js";

const RELEASE = "examples/quillmere/2025-q2-release.txt";
const ANNUAL = "examples/quillmere/2025-10-k.htm";
const folder = mkdtempSync(join(tmpdir(), "tenkay-"));
afterAll(() => rmSync(folder, { recursive: true }));

const save = (name, content) => {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
};

test("segments prints a table with each figure's source", () => {
  const { stdout, status } = tenkay("segments", RELEASE);
  const [, start, end] = /Net sales +Motion Control +business +234,000,000 .* (\d+)-(\d+)/.exec(stdout);
  expect(readFileSync(RELEASE, "utf8").slice(Number(start), Number(end))).toBe("234.0");
  expect(status).toBe(0);
});

test("--json gives one object per file, in order, with the time it became public", () => {
  const gzipped = save("release.txt.gz", gzipSync(readFileSync(RELEASE)));
  const [plain, annual, zipped] = objects(tenkay("segments", "--json", RELEASE, ANNUAL, gzipped));
  expect([plain.file, annual.file, zipped.file]).toEqual([RELEASE, ANNUAL, gzipped]);
  expect(plain.publicAt).toBe("2025-08-28T20:06:31Z");
  expect(zipped.figures).toEqual(plain.figures);
});

test("a folder stands for the filings in it", () => {
  const listed = Object.keys(JSON.parse(readFileSync("test/example-figures.json", "utf8")));
  expect(objects(tenkay("items", "--json", "examples")).map(({ file }) => file)).toEqual(listed.sort());
});

test("bad files get one line each, and the others still run", () => {
  const bad = [
    save("empty.htm", ""),
    save("cut.txt", readFileSync(RELEASE).subarray(0, 9000)),
    save("binary.htm", Buffer.alloc(500, 1)),
    save("blocked.htm", page("<title>SEC.gov | Request Rate Threshold Exceeded</title>")),
    join(folder, "absent.htm"),
  ];
  const result = tenkay("segments", "--json", ...bad, RELEASE);
  expect(objects(result).map(({ file }) => file)).toEqual([RELEASE]);
  expect(result.stderr.trim().split("\n")).toEqual(
    ["is empty", "truncated", "binary", "error page", "no such file"].map((cause, index) =>
      expect.stringMatching(`^error: ${bad[index]}: .*${cause}`),
    ),
  );
  expect(result.status).toBe(1);
});

test("threads give the same output and errors as one thread", () => {
  const large = save("large.htm", readFileSync(ANNUAL, "utf8").replace("</body>", `<!--${" ".repeat(8e6)}--></body>`));
  const files = [large, RELEASE, save("empty.htm", ""), large, ANNUAL, large];
  const [one, two] = ["1", "2"].map((jobs) => tenkay("segments", "--json", "--jobs", jobs, ...files));
  expect(objects(two)).toHaveLength(5);
  expect([two.stdout, two.stderr, two.status]).toEqual([one.stdout, one.stderr, 1]);
});

test("in CSV a formula stays text and a loss stays a number", () => {
  const file = save("formula.txt", readFileSync(RELEASE, "utf8").replaceAll("Energy Storage", "=Storage"));
  const [header, ...rows] = tenkay("segments", "--format", "csv", file, file).stdout.split("\n");
  expect(header).toMatch(/^file,company,publicAt,segment,kind,metric,value,/);
  expect(rows).not.toContain(header);
  expect(rows).toContainEqual(expect.stringContaining(",'=Storage,business,Operating income (loss),-10300000,"));
});

test("a filing's control characters do not reach the terminal", () => {
  const file = save("escape.txt", readFileSync(RELEASE, "utf8").replaceAll("Energy Storage", "Energy&#27;[2J Storage"));
  const { stdout } = tenkay("tables", file);
  expect(stdout).toContain("Energy [2J Storage");
  expect(stdout).not.toContain("\x1b");
});

test("tables prints the whole grid, with merged cells and sources", () => {
  const html = page(`<table>
    <tr><td rowspan="2">Plant</td><td colspan="2">Fiscal 2024</td></tr>
    <tr><td colspan="2">Sales</td></tr>
    <tr><td>Boats</td><td>$</td><td>1,200</td></tr>
    <tr><td>Sails</td><td></td><td>n/a</td></tr>
    <tr><td>Oars</td><td></td><td>300</td></tr>
  </table>`);
  const [{ grid }] = objects(tenkay("tables", "--json", save("grid.htm", html)))[0].tables;
  const at = (text, column, colspan = 1, rowspan = 1) => {
    const start = html.indexOf(`>${text}<`) + 1;
    return { text, column, colspan, rowspan, span: [start, start + text.length] };
  };
  expect(grid).toEqual([
    [at("Plant", 0, 1, 2), at("Fiscal 2024", 1, 2)],
    [at("Sales", 1, 2)],
    [at("Boats", 0), at("$", 1), at("1,200", 2)],
    [at("Sails", 0), at("n/a", 2)],
    [at("Oars", 0), at("300", 2)],
  ]);
});

test("--item prints one Item, and names the others when it is not there", () => {
  expect(objects(tenkay("items", ANNUAL, "--item", "1a", "--json"))[0].items.map(({ id }) => id)).toEqual(["1A"]);
  expect(tenkay("items", ANNUAL, "--item", "1A").stdout).toContain("Item 1A. RISK FACTORS\n\nThe risks below");
  expect(tenkay("items", RELEASE, "--item", "1A")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("it has 2.02, 9.01"),
  });
});

test("--as-of hides later filings, and refuses those that it cannot place", () => {
  const result = tenkay("segments", "--json", "--as-of", "2025-08-28", RELEASE, RELEASE.replace("q2", "q3"), ANNUAL);
  expect(objects(result).map(({ file }) => file)).toEqual([RELEASE]);
  expect(result.stderr).toMatch(/q3.*not yet public.*\nerror: .*10-k.*does not say when/);
});
