import { sha256 } from "../../hash.js";
import type { ModelOptions } from "../../models/options.js";
import { compareRisks, type RiskChange } from "../../risk/changes/compare.js";
import { explainRisk, type RiskExplanation } from "../../risk/explain.js";
import { shippedProbe } from "../../risk/local/probe.js";
import { readRiskOutline } from "../../risk/outline/read.js";
import type { RiskOutline } from "../../risk/outline/types.js";
import type { RiskScorer } from "../../risk/scorer.js";
import { HEADING_SETS } from "../../risk/unified/sets.js";
import { latestAnnualReport } from "../annual-reports.js";
import { findCompany } from "../companies/find.js";
import { UNKNOWN } from "../companies/grouping.js";
import { type Selection, selectCompanies } from "../compare.js";
import type { Database } from "../database/schema.js";
import { WorkspaceError } from "../errors.js";
import { Finding } from "../filings/findings.js";
import { type CompanyName, nameOf, ownedFiling } from "../filings/latest.js";
import { filingsOf, type StoredFiling } from "../history.js";
import { forecasterHash } from "./forecasts.js";
import type { Originals } from "./originals.js";

/** With the filing's content, this decides an explanation. */
export interface RiskChoice {
  /** An earlier filing's id, or `previous` for the 10-K before it. Default: no text. */
  baseline?: string;
  headings?: keyof typeof HEADING_SETS;
  /** The model that places factors under those headings. */
  headingsModel?: string;
  /** A forecaster's folder. Default: the local scorer. */
  forecaster?: string;
}

export interface RiskComparison {
  /** In order. Every explanation has these. */
  headings: string[];
  companies: {
    company: CompanyName;
    /** Its latest 10-K. */
    filing: StoredFiling | null;
    status: "scored" | "unscored" | "no-report" | "no-factors";
    explanation: RiskExplanation | null;
  }[];
}

type RunOptions = Omit<ModelOptions, "model">;

/** Raise it with any change of code that changes an outline or an explanation. */
const VERSION = 1;

let probeHash: string | undefined;

/** The probe holds the hash of its model. */
function scorerHash(forecaster?: string): string {
  if (forecaster !== undefined) return forecasterHash(forecaster);
  probeHash ??= sha256(JSON.stringify(shippedProbe()));
  return probeHash;
}

async function scorerOf({ forecaster }: RiskChoice, options: RunOptions): Promise<RiskScorer> {
  if (forecaster === undefined) return (await import("../../risk/local/scorer.js")).createLocalScorer(options);
  return (await import("../../forecast/risk-scorer.js")).createForecastScorer(forecaster, options);
}

async function unified(outlines: RiskOutline[], choice: RiskChoice, options: RunOptions): Promise<RiskOutline[]> {
  if (!choice.headings) return outlines;
  const { createUnifier } = await import("../../risk/unified/unifier.js");
  const unifier = await createUnifier(choice.headings, { ...options, model: choice.headingsModel });
  try {
    const all: RiskOutline[] = [];
    for (const outline of outlines) all.push(await unifier.unify(outline));
    return all;
  } finally {
    await unifier.release();
  }
}

/** The risk factors of stored filings. Only `explain` runs a model, and what it gives is kept. */
export class Risks {
  constructor(
    private readonly database: Database,
    private readonly originals: Originals,
  ) {}

  async outline(filing: string): Promise<RiskOutline> {
    const finding = this.outlineFinding(filing);
    return (await finding.read()) ?? finding.keep(readRiskOutline(await this.originals.document(filing)));
  }

  /** The same company's 10-K before this filing. */
  async previous(filing: string): Promise<StoredFiling | null> {
    const { company, cover } = await ownedFiling(this.database, filing);
    if (company.id === UNKNOWN) return null;
    const filings = await filingsOf(this.database, await findCompany(this.database, company.id));
    return latestAnnualReport(filings, { before: cover }) ?? null;
  }

  async changes(filing: string, baseline = "previous"): Promise<{ baseline: string; changes: RiskChange[] }> {
    const earlier = await this.baselineOf(filing, baseline);
    return { baseline: earlier, changes: compareRisks(await this.outline(filing), await this.outline(earlier)) };
  }

  /** Null until `explain` has been asked for the same. */
  async stored(filing: string, choice: RiskChoice = {}): Promise<RiskExplanation | null> {
    return (await this.findingOf(filing, choice)).read();
  }

  /** Downloads the models that it needs. */
  async explain(filing: string, choice: RiskChoice = {}, options: RunOptions = {}): Promise<RiskExplanation> {
    const finding = await this.findingOf(filing, choice);
    const stored = await finding.read();
    if (stored) return stored;
    const outlines = [await this.outline(filing)];
    if (choice.baseline) outlines.push(await this.outline(await this.baselineOf(filing, choice.baseline)));
    const lacking = outlines.find(({ status }) => status !== "found");
    if (lacking) {
      const which = lacking === outlines[0] ? "the filing" : "the earlier filing";
      throw new WorkspaceError("input", `${which} has no risk factors to score (${lacking.status}); choose another`);
    }
    const [outline, baseline] = await unified(outlines, choice, options);
    const scorer = await scorerOf(choice, options);
    return finding.keep(await explainRisk(outline as RiskOutline, scorer, { baseline }).finally(scorer.release));
  }

  /** Each company's latest 10-K under one set of headings, as far as it has been explained. */
  async compare(options: Selection & Omit<RiskChoice, "baseline"> = {}): Promise<RiskComparison> {
    const { headings = "general", headingsModel, forecaster, asOf } = options;
    const companies: RiskComparison["companies"] = [];
    for (const company of await selectCompanies(this.database, options)) {
      const filing = latestAnnualReport(await filingsOf(this.database, company), { asOf }) ?? null;
      const explanation = filing && (await this.stored(filing.id, { headings, headingsModel, forecaster }));
      const status = explanation ? "scored" : filing ? await this.whyUnscored(filing.id) : "no-report";
      companies.push({ company: nameOf(company), filing, status, explanation });
    }
    return { headings: HEADING_SETS[headings].map(({ title }) => title), companies };
  }

  /** It parses nothing, so a filing is `no-factors` only once its outline has been asked for. */
  private async whyUnscored(filing: string): Promise<"unscored" | "no-factors"> {
    const outline = await this.outlineFinding(filing).read();
    return outline && outline.status !== "found" ? "no-factors" : "unscored";
  }

  private outlineFinding(filing: string): Finding<RiskOutline> {
    return new Finding(this.database, filing, ["risk outline", VERSION]);
  }

  private async baselineOf(filing: string, baseline: string): Promise<string> {
    if (baseline !== "previous") return (await ownedFiling(this.database, baseline)).id;
    const previous = await this.previous(filing);
    if (!previous) throw new WorkspaceError("unknown", "the workspace has no earlier 10-K of this company; add one");
    return previous.id;
  }

  private async findingOf(filing: string, choice: RiskChoice): Promise<Finding<RiskExplanation>> {
    const { headings, headingsModel, forecaster } = choice;
    const baseline = choice.baseline && (await this.baselineOf(filing, choice.baseline));
    const unifier = headings && [HEADING_SETS[headings], headingsModel];
    return new Finding(this.database, filing, ["risk", VERSION, scorerHash(forecaster), baseline, unifier]);
  }
}
