import { listInputs } from "../../document/folders.js";
import type { Cover, Document } from "../../document/types.js";
import { messageOf } from "../../errors.js";
import type { Engine } from "../../models/engine.js";
import type { SentenceOptions } from "../../risk/local/sentence-vectors.js";
import { readRiskOutline } from "../../risk/outline/read.js";
import type { RiskOutline } from "../../risk/outline/types.js";
import type { Unifier } from "../../risk/unified/unifier.js";
import { latestAnnualReport } from "../../workspace/annual-reports.js";
import { type FilingFlags, leftOut, openFiling } from "../filing.js";
import { note } from "../progress.js";
import { fail } from "../streams.js";
import { isCompany } from "../workspace/is-company.js";
import type { WorkspaceFlags } from "../workspace/open.js";

export interface RiskFlags extends FilingFlags, WorkspaceFlags, Omit<SentenceOptions, "model"> {
  baseline?: string;
  headings?: string;
}

export interface Outlined {
  /** What its result begins with. `filing` is its id, if it came from the workspace. */
  fields: Cover & { file: string; filing?: string; unified?: { headings?: string; engine: Engine } };
  document: Document;
  outline: RiskOutline;
}

export interface Pair extends Outlined {
  /** Null if none was asked for, or the filing has no risk factors. */
  baseline: Outlined | null;
  warnings: string[];
}

function outlined(document: Document, origin: { file: string; filing?: string }): Outlined {
  const outline = readRiskOutline(document);
  return {
    document,
    fields: { ...origin, ...document.cover },
    outline: { ...outline, warnings: [...document.warnings, ...outline.warnings] },
  };
}

async function fromFile(file: string, flags: RiskFlags): Promise<Outlined | null> {
  const document = await openFiling(file, flags);
  return document && outlined(document, { file });
}

async function fromWorkspace(company: string | null, flags: RiskFlags, before?: Cover): Promise<Outlined> {
  if (company === null) throw new Error("it does not name its company; give the earlier filing with --baseline");
  const { inWorkspace } = await import("../workspace/open.js");
  return inWorkspace(flags, async (workspace) => {
    const found = latestAnnualReport(await workspace.filings(company), { before, asOf: flags.asOf });
    if (!found) throw new Error(`the workspace has no ${before ? "earlier " : ""}10-K of ${company}; add one`);
    return outlined(await workspace.document(found.id), { file: before ? found.origin : company, filing: found.id });
  });
}

type BaselineFinder = (filing: Cover) => Promise<Outlined | null>;

/** A file is read when it is first needed, and once for all the inputs. */
function baselineFinder(flags: RiskFlags, unifier: Unifier | null): BaselineFinder {
  const { baseline } = flags;
  if (baseline === undefined) return async () => null;
  if (baseline === "previous")
    return (filing) =>
      fromWorkspace(filing.cik ?? filing.company, flags, filing).then((earlier) => unified(earlier, unifier));
  const read = async (): Promise<Outlined> => {
    const earlier = await fromFile(baseline, flags).catch((error: unknown) => {
      throw new Error(`the baseline ${baseline}: ${messageOf(error)}`);
    });
    if (!earlier) throw new Error(`the baseline ${baseline} was not yet public on ${flags.asOf}`);
    return unified(earlier, unifier);
  };
  let earlier: Promise<Outlined> | undefined;
  return () => {
    earlier ??= read();
    return earlier;
  };
}

async function unified(filing: Outlined, unifier: Unifier | null): Promise<Outlined> {
  return unifier ? { ...filing, outline: await unifier.unify(filing.outline) } : filing;
}

function doubtsAbout({ cik, period }: Cover, baseline: Cover): string[] {
  return [
    ...(cik && baseline.cik && cik !== baseline.cik ? ["the baseline is another company's filing"] : []),
    ...(period && baseline.period && period < baseline.period ? ["the baseline is the later filing"] : []),
  ];
}

async function pairFor(
  input: string,
  flags: RiskFlags,
  unifier: Unifier | null,
  baselineOf: BaselineFinder,
): Promise<Pair | null> {
  const printed = await (isCompany(input) ? fromWorkspace(input, flags) : fromFile(input, flags));
  if (!printed) return null;
  const baseline = printed.outline.status === "found" ? await baselineOf(printed.fields) : null;
  const filing = await unified(printed, unifier);
  if (unifier) filing.fields.unified = { headings: flags.headings, engine: unifier.engine };
  const ofBaseline = baseline
    ? [
        ...baseline.outline.warnings.map((warning) => `baseline: ${warning}`),
        ...doubtsAbout(filing.fields, baseline.fields),
      ]
    : [];
  return { ...filing, baseline, warnings: [...filing.outline.warnings, ...ofBaseline] };
}

/** Works on each input with its baseline, and reports the warnings that `work` gives. A failure does not stop the rest. */
export async function eachPair(
  inputs: readonly string[],
  flags: RiskFlags,
  work: (pair: Pair) => Promise<string[]>,
): Promise<void> {
  const unifier =
    flags.headings === undefined ? null : await (await import("./headings.js")).unifierFor(flags.headings, flags);
  const baselineOf = baselineFinder(flags, unifier);
  for (const input of inputs.flatMap((input) =>
    isCompany(input) ? input : listInputs([input]).map(({ file }) => file),
  )) {
    try {
      const pair = await pairFor(input, flags, unifier, baselineOf);
      for (const warning of pair ? await work(pair) : [leftOut(flags)]) note(`warning: ${input}: ${warning}`);
    } catch (error) {
      fail(`${input}: ${messageOf(error)}`);
    }
  }
}
