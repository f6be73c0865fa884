import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { corpusFiles, splitOf } from "../../scripts/corpus.js";
import {
  createLocalScorer,
  createUnifier,
  explainRisk,
  outlineRiskText,
  type RiskFactor,
  type RiskOutline,
  type RiskScorer,
  readDocument,
  readRiskOutline,
} from "../../src/index.js";
import { quantile, rankCorrelation } from "../../src/learn/statistics.js";
import { mean } from "../../src/learn/vectors.js";
import { wordsOf } from "../../src/risk/changes/matching.js";
import { wholeText } from "../../src/risk/scorer.js";
import { readRows } from "../../src/rows/read.js";
import { dataset, round } from "../processes.js";
import { DISTRESS, GENERIC, LOOKALIKES } from "./added-factors.js";

const factorsIn = ({ headings }: RiskOutline): RiskFactor[] => headings.flatMap(({ factors }) => factors);
const lengthOf = (outline: RiskOutline): number => wordsOf(factorsIn(outline).map(wholeText).join(" ")).length;

export async function annualOutlines(): Promise<{ file: string; path: string; outline: RiskOutline }[]> {
  const found = [];
  for (const { file, path, form } of corpusFiles()) {
    const outline = form === "10-K" ? readRiskOutline(await readDocument(path)) : null;
    if (outline?.status === "found") found.push({ file, path, outline });
  }
  return found;
}

async function tryAdding(
  outline: RiskOutline,
  scorer: RiskScorer,
): Promise<{ score: number; checks: Record<string, boolean> }> {
  const { score, attributions } = await explainRisk(outline, scorer, { factors: false });
  const values = attributions.map(({ value }) => value);
  const [least, place] = [Math.min(...values), values.indexOf(Math.min(...values))];
  async function valueWith(added: RiskFactor[]): Promise<number> {
    const headings = outline.headings.map((heading, index) =>
      index === place ? { ...heading, factors: [...heading.factors, ...added] } : heading,
    );
    return (await explainRisk({ ...outline, headings }, scorer, { factors: false })).attributions[place]
      ?.value as number;
  }
  const itself = await explainRisk(outline, scorer, { baseline: structuredClone(outline) });
  const checks: Record<string, boolean> = {
    "zeros against itself": itself.attributions.every(({ value }) => value === 0),
  };
  const generic = await valueWith(GENERIC);
  for (const [name, factor] of Object.entries(DISTRESS)) {
    const value = await valueWith([factor]);
    checks[`${name} doubles it`] = value >= 2 * least;
    checks[`${name} beats five generic`] = value > generic;
  }
  return { score, checks };
}

/** The local scorer on the corpus's 10-Ks, and with factors added to each one's least risky heading. */
export async function riskScores(): Promise<void> {
  const scorer = await createLocalScorer();
  const lookalikes = await explainRisk(
    { status: "found", headings: [{ title: null, span: null, factors: LOOKALIKES }], warnings: [] },
    scorer,
  );
  console.log(
    "severity of look-alikes:",
    ...(lookalikes.attributions[0]?.factors ?? []).map(({ severity = 0 }) => round(severity)),
  );
  const results = [];
  for (const { file, outline } of await annualOutlines())
    results.push({ file, words: lengthOf(outline), ...(await tryAdding(outline, scorer)) });
  for (const [name, group] of Object.entries({
    all: results,
    "held out": results.filter(({ file }) => splitOf(file) === "held-out"),
  })) {
    const scores = group.map(({ score }) => score);
    const spread = [0, 0.25, 0.5, 0.75, 1].map((share) => round(quantile(scores, share)));
    const withLength = round(
      rankCorrelation(
        scores,
        group.map(({ words }) => words),
      ),
    );
    console.log(
      `${name}: ${group.length} filings; quartiles ${spread.join(" ")}; rank correlation with words ${withLength}`,
    );
  }
  for (const check of Object.keys(results[0]?.checks ?? {})) {
    const missed = results.filter(({ checks }) => !checks[check]).map(({ file, score }) => `${file} (${round(score)})`);
    console.log(`${check}: ${results.length - missed.length} of ${results.length}`, ...missed);
  }
}

/** Rank correlations with the next year's volatility. */
export async function riskVolatility(): Promise<void> {
  const scorer = await createLocalScorer();
  const negative = new Set(
    JSON.parse(gunzipSync(readFileSync(dataset("loughran-mcdonald/words.json.gz"))).toString()).negative,
  );
  const columns = { text: "required", target: "required", previous: "required" } as const;
  const rows = [];
  for (const { values } of await readRows(dataset("risk-factors-volatility/item1a.jsonl.gz"), { columns })) {
    const [outline, words] = [outlineRiskText(values.text), wordsOf(values.text)];
    if (outline.status !== "found") continue;
    rows.push({
      target: Number(values.target),
      "risk score": (await explainRisk(outline, scorer, { factors: false })).score,
      "word count": words.length,
      "negative share": mean(words.map((word) => Number(negative.has(word)))),
      "last year's volatility": Number(values.previous),
    });
  }
  const targets = rows.map(({ target }) => target);
  for (const name of ["risk score", "word count", "negative share", "last year's volatility"] as const)
    console.log(
      `${name}: ${round(
        rankCorrelation(
          rows.map((row) => row[name]),
          targets,
        ),
      )} over ${rows.length} filings`,
    );
}

/** Filers' headings that plainly name one of the general set's. */
const PLAIN_HEADINGS: Record<string, RegExp> = {
  "Legal, Regulatory and Compliance": /legal|regulat|litigation/i,
  "Financial, Liquidity and Tax": /financ|liquidity|accounting|indebtedness|tax/i,
  "Technology and Intellectual Property": /cyber|intellectual|information (?:technology|security)/i,
  "Stock Ownership and Governance": /stock|shares|ownership/i,
  "Economic and External": /economic|external/i,
  People: /human|personnel|talent/i,
};

/** How often a factor, with its filer's heading hidden, is put under the unified heading that the filer's names. */
export async function riskHeadings(): Promise<void> {
  const { unify } = await createUnifier("general");
  const agreements: number[] = [];
  for (const { outline } of await annualOutlines()) {
    for (const heading of outline.headings) {
      const [named, other] = Object.keys(PLAIN_HEADINGS).filter((name) =>
        PLAIN_HEADINGS[name]?.test(heading.title ?? ""),
      );
      if (!named || other || /business|operat|industry/i.test(heading.title ?? "")) continue;
      const { headings } = await unify({ ...outline, headings: [{ ...heading, title: null }] });
      agreements.push(...headings.flatMap(({ title, factors }) => factors.map(() => Number(title === named))));
    }
  }
  console.log(`${round(mean(agreements))} of ${agreements.length} factors agree with their filer's heading`);
}
