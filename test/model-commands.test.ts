import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { asyncBufferFromFile, parquetReadObjects } from "hyparquet";
import { expect, test } from "vitest";
import { progressLine } from "../src/cli/progress.js";
import { objects, tenkay } from "./support/command.js";
import { emptyFolder } from "./support/folders.js";
import { risesAndFalls, tiny } from "./support/models.js";

const RELEASE = "examples/quillmere/2025-q2-release.txt";
const ANNUAL = "examples/brindlewick/2025-10-k.txt";
const BERT = ["--model", tiny("bert")];

function csvOf(header, lines) {
  const path = join(emptyFolder(), "rows.csv");
  writeFileSync(path, [header, ...lines].join("\n"));
  return path;
}
const labelledRows = () =>
  csvOf(
    "ID;Text;Label;Split",
    risesAndFalls(240).map(({ text, label }, row) => `r${row};${text};${label};${row < 200 ? "Train" : "Test"}`),
  );

test("embed covers an Item from its first word to its last, and goes on past a file that lacks it", () => {
  const run = tenkay("embed", RELEASE, ANNUAL, "--item", "7", ...BERT, "--json");
  const [{ file, item, chunks, tokens, device, model, publicAt }, ...others] = objects(run);
  const { spans } = objects(tenkay("items", ANNUAL, "--item", "7", "--json"))[0].items[0];
  expect([chunks[0].span[0], chunks.at(-1).span[1]]).toEqual([spans[0][0], spans.at(-1)[1]]);
  expect(chunks.length).toBeGreaterThanOrEqual(tokens / 126);
  expect({ file, item, device, others, status: run.status }).toEqual({
    file: ANNUAL,
    item: "7",
    device: "cpu",
    others: [],
    status: 1,
  });
  expect([model.fingerprint, model.tokenizer, publicAt].join(" ")).toMatch(/^\w{64} \w{64} 202\d-/);
  expect(run.stderr).toMatch(/bert on cpu in int8\nerror: .*release.txt: it has no Item 7/);
});

test("Parquet holds what JSON Lines does, over several row groups", async () => {
  const [path, options] = [
    join(emptyFolder(), "chunks.parquet"),
    [ANNUAL, RELEASE, ...BERT, "--chunk-tokens", "6", "--no-cache"],
  ];
  expect(tenkay("embed", ...options, "--parquet", path).status).toBe(0);
  const expected = objects(tenkay("embed", ...options, "--json")).flatMap(({ file, chunks }) =>
    chunks.map(({ span, vector }) => [file, ...span, ...vector.map(Math.fround)].join()),
  );
  const rows = await parquetReadObjects({ file: await asyncBufferFromFile(path) });
  expect(rows.length).toBeGreaterThan(4096);
  expect(rows.map(({ file, start, end, vector }) => [file, start, end, ...vector].join())).toEqual(expected);
  const written = readFileSync(path);
  expect(tenkay("embed", "typo.htm", ...BERT, "--parquet", path).status).toBe(1);
  expect(readFileSync(path).equals(written)).toBe(true);
  expect(tenkay("embed", "--parquet", RELEASE, ANNUAL, ...BERT).stderr).toMatch(/does not end in .parquet/);
});

test("--as-of leaves out later filings, and warns that the model may know more", () => {
  const run = tenkay("embed", RELEASE, ANNUAL, ...BERT, "--as-of", "2025-09-01", "--json");
  expect(objects(run).map(({ file }) => file)).toEqual([RELEASE]);
  expect(run.stderr).toMatch(/training data has no known end, so it may know of things after 2025-09-01/);
});

test("sentiment gives each sentence its span, and the score that it has alone", () => {
  const [{ sentences, score }] = objects(tenkay("sentiment", ANNUAL, "--item", "7", ...BERT, "--json"));
  const sentence = sentences.find(({ text }) => text.length > 100);
  expect(
    readFileSync(ANNUAL, "utf8")
      .slice(...sentence.span)
      .replace(/\s+/g, " "),
  ).toBe(sentence.text);
  expect(objects(tenkay("sentiment", "--text", sentence.text, ...BERT, "--json"))[0].score).toBeCloseTo(
    sentence.score,
    5,
  );
  expect(score).toBeCloseTo(sentences.reduce((sum, one) => sum + one.score, 0) / sentences.length, 9);
  expect(
    tenkay("sentiment", "--text", "We may default.", "--labels", "debt, growth", "--model", tiny("bart")).stdout,
  ).toMatch(/Label +debt +growth\n.*\n +We may default\. +(debt|growth) +0\.\d+ +0\.\d+/);
});

test("classify trains on rows, evaluates on their test split, and labels rows and pages", () => {
  const [rows, out] = [labelledRows(), emptyFolder()];
  expect(
    tenkay(
      "classify",
      "train",
      rows,
      "--out",
      out,
      ...BERT,
      "--learning-rate",
      "0.01",
      "--epochs",
      "12",
      "--patience",
      "12",
    ).stdout,
  ).toMatch(/Trained on cpu/);
  const [evaluation] = objects(tenkay("classify", "evaluate", out, rows, "--json"));
  const predictions = objects(tenkay("classify", "predict", out, rows, RELEASE, "--json"));
  const right = risesAndFalls(240).filter(({ label }, row) => row >= 200 && predictions[row].label === label);
  expect(evaluation).toMatchObject({ rows: 40, accuracy: right.length / 40 });
  expect(evaluation.accuracy).toBeGreaterThan(0.9);
  expect(predictions[5]).toMatchObject({
    id: "r5",
    confidence: expect.any(Number),
    novelty: expect.any(Number),
    unfamiliar: expect.any(Boolean),
  });
  const pages = predictions.slice(240);
  expect(pages.length).toBeGreaterThan(1);
  expect(pages[0]).toMatchObject({ form: "8-K", publicAt: expect.stringMatching(/^2025-/), item: null, warnings: [] });
  expect(
    pages.filter(({ page, span }, at) => at > 0 && (page <= pages[at - 1].page || span[0] < pages[at - 1].span[1])),
  ).toEqual([]);
});

test.each([
  ["SIGINT", [], [130, null]],
  ["SIGKILL", ["--checkpoint-seconds", "0"], [null, "SIGKILL"]],
])("after %s, the same command goes on and gives the model of an unbroken run", async (signal, options, exit) => {
  const command = [
    "classify",
    "train",
    labelledRows(),
    ...BERT,
    "--epochs",
    "20",
    "--patience",
    "20",
    "--threads",
    "1",
    "--json",
    "--out",
  ];
  const out = emptyFolder();
  const child = spawn(process.execPath, ["dist/cli/main.js", ...command, out, ...options]);
  child.stderr.on("data", (text) => /step \d+:/.test(text) && child.kill(signal));
  expect(await once(child, "exit")).toEqual(exit);
  const resumed = tenkay(...command, out);
  expect(Number(/resuming after step (\d+)/.exec(resumed.stderr)[1])).toBeGreaterThanOrEqual(12);
  expect(objects(resumed)[0].model.fingerprint).toBe(objects(tenkay(...command, emptyFolder()))[0].model.fingerprint);
});

test("pretrain prints the held-out loss before and after", () => {
  const { stdout } = tenkay(
    "pretrain",
    "examples/brindlewick",
    "--out",
    emptyFolder(),
    ...BERT,
    "--max-steps",
    "10",
    "--learning-rate",
    "0.01",
  );
  const [, before, after] = /\n +0 +([\d.]+)\n +10 +[\d.]+ +([\d.]+)\n/.exec(stdout).map(Number);
  expect(after).toBeLessThan(before);
});

test.each([
  [() => ["embed", RELEASE, "--model", "./nowhere"], /there is no folder ".\/nowhere"; give a model's folder/],
  [() => ["sentiment", ...BERT], /give either files, or one text/],
  [
    () => ["classify", "train", csvOf("text,label,split", ["a,b,train", "c,d,holdout"]), "--out", emptyFolder()],
    /line 3, column "split": "holdout" is not a split/,
  ],
  [() => ["classify", "predict", tiny("bert"), csvOf("sentence,label", ["a,b"])], /column "text": no such column/],
])("a mistake gets one line that names it (%#)", (command, message) => {
  const { stderr, status } = tenkay(...command());
  expect(stderr.trim().split("\n").at(-1)).toMatch(message);
  expect(status).toBe(1);
});

test("the progress bar gives the time left, from the pace since the run began or resumed", () => {
  expect(progressLine({ activity: "training", done: 50, total: 200 }, 40, 20)).toBe(
    `training ${"█".repeat(6)}${"░".repeat(18)} 25%, 5 min left`,
  );
});
