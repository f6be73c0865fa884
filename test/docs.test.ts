import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { createProgram } from "../src/cli/program.js";
import * as library from "../src/index.js";
import { emptyFolder } from "./support/folders.js";
import { shareModelCache } from "./support/model-cache.js";

const pages = ["README.md", ...readdirSync("docs").map((name) => `docs/${name}`)];
const read = (page) => readFileSync(page, "utf8");
const matches = (page, pattern) => Array.from(read(page).matchAll(pattern), (match) => match[1]);
const node = (...args) => execFileSync(process.execPath, args, { encoding: "utf8", stdio: "pipe" });

test("every command, option and export is documented", () => {
  const namesIn = (command, path) => [
    path,
    ...command.options.map(({ flags }) => flags),
    ...command.commands.flatMap((child) => namesIn(child, `${path} ${child.name()}`)),
  ];
  const names = createProgram().commands.flatMap((command) => namesIn(command, `tenkay ${command.name()}`));
  const manual = [
    "commands",
    "api",
    "training",
    "classify",
    "workspace",
    "series",
    "forecast-rows",
    "forecast",
    "risk",
    "explain",
  ]
    .map((page) => read(`docs/${page}.md`))
    .join("");
  expect(names.filter((name) => !manual.includes(`\`${name}`))).toEqual([]);
  expect(Object.keys(library).filter((name) => !read("docs/library.md").includes(`\`${name}`))).toEqual([]);
});

test.each(pages)("the links in %s lead somewhere", (page) => {
  expect(matches(page, /\]\((?!https?:)([^)#]+)/g).filter((link) => !existsSync(join(dirname(page), link)))).toEqual(
    [],
  );
});

test.each(pages.flatMap((page) => matches(page, /^(?:npx )?tenkay (\w+ examples[^#\n]*)$/gm)))(
  "tenkay %s runs",
  (command) => {
    expect(node("dist/cli/main.js", ...command.split(" ")).length).toBeGreaterThan(500);
  },
);

test("the library example runs", () => {
  const [example] = matches("docs/library.md", /```js\n([^`]+)```/g);
  expect(node("--input-type=module", "--eval", example)).toMatch(/^Motion Control Net sales 2026-01-31 \d+ [\d.,]+$/m);
});

test("the workspace's example runs, and so do the commands in series.md, in order", () => {
  const [, example] = matches("docs/library.md", /```js\n([^`]+)```/g);
  expect(node("--input-type=module", "--eval", example)).toContain("Motion Control Revenue 2026-01-31 923300000");
  const out = join(emptyFolder(), "series.xlsx");
  const outputs = matches("docs/series.md", /^tenkay (.*)$/gm).map((line) => {
    const args = line.match(/"[^"]*"|\S+/g).map((arg) => (arg.endsWith(".xlsx") ? out : arg.replaceAll('"', "")));
    return node("dist/cli/main.js", ...args);
  });
  expect(outputs[3]).toMatch(/BRINDLEWICK FOODS INC +2000 +3m 2025-12-31 +Bakery/);
  expect(outputs.at(-1)).toBe("Correction 3 is undone.\n");
});

test.runIf(process.env.CI)("the library's example with a model runs", () => {
  const [, , example] = matches("docs/library.md", /```js\n([^`]+)```/g);
  expect(node("--input-type=module", "--eval", example)).toMatch(/^\[ \d+, \d+ \] 384$/m);
});

test("the example of a game runs", () => {
  const [example] = matches("docs/explain.md", /```js\n([^`]+)```/g);
  expect(example).toContain(`// ${node("--input-type=module", "--eval", example)}`);
});

test.runIf(process.env.CI)("the library's example of risk runs", () => {
  shareModelCache();
  const example = matches("docs/library.md", /```js\n([^`]+)```/g).find((code) => code.includes("explainRisk"));
  expect(node("--input-type=module", "--eval", example)).toMatch(/ \d\.\d+$/m);
});

test("the README's sample is what the command prints", () => {
  const [sample] = matches("README.md", /```text\n([^`]+)```/g);
  expect(node("dist/cli/main.js", "segments", sample.split("\n")[0])).toContain(sample);
});
