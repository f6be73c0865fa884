import { wasPublicBy } from "../document/as-of.js";
import type { IsoDate } from "../document/types.js";
import { readItems } from "../items/read.js";
import { selectItems } from "../items/select.js";
import { itemProse } from "../prose/prose.js";
import type { SeriesPoint } from "../segments/series/types.js";
import { latestAnnualReport } from "../workspace/annual-reports.js";
import { WorkspaceError } from "../workspace/errors.js";
import type { StoredFiling } from "../workspace/history.js";
import type { Workspace } from "../workspace/workspace.js";

// An agent pays for every token, so answers hold what it needs to reason and to cite, and no more.

type Answer = Promise<Record<string, unknown>>;

interface Dated {
  company: string;
  asOf?: IsoDate;
}

const CHARACTERS_AT_ONCE = 20_000;

function sourceOf({ id, url, cover: { company, form, period, accession, publicAt, filed } }: StoredFiling): object {
  return { filing: id, company, form, period, accession, publicAt: publicAt ?? filed, url };
}

async function annualReport(workspace: Workspace, { company, asOf }: Dated): Promise<StoredFiling> {
  const report = latestAnnualReport(await workspace.filings(company), { asOf });
  if (report) return report;
  const when = asOf ? ` that is known to have been public by ${asOf}` : "";
  throw new WorkspaceError("unknown", `the workspace has no 10-K of ${company}${when}; \`tenkay add\` adds one`);
}

export async function companies(workspace: Workspace): Answer {
  const all = await workspace.companies();
  return {
    companies: all.map(({ id, name, cik, tickers, filings }) => ({ id, name, cik, tickers, filings: filings.length })),
  };
}

export async function filings(workspace: Workspace, { company, asOf }: Dated): Answer {
  const known = (await workspace.filings(company)).filter(({ cover }) => !asOf || wasPublicBy(cover, asOf));
  return { filings: known.reverse().map(sourceOf) };
}

export async function search(
  workspace: Workspace,
  { query, ...options }: { query: string; company?: string; item?: string; limit?: number; offset?: number },
): Answer {
  const { hits, hasMore } = await workspace.search(query, options);
  const found = hits.map(({ filing, item, span, snippet }) => ({
    text: snippet.map(({ text }) => text).join(""),
    item,
    span,
    source: sourceOf(filing),
  }));
  return { hits: found, hasMore };
}

export async function items(
  workspace: Workspace,
  { filing, item, offset = 0 }: { filing: string; item?: string; offset?: number },
): Answer {
  const [source, document] = [sourceOf(await workspace.filing(filing)), await workspace.document(filing)];
  const read = readItems(document);
  if (item === undefined) {
    const listed = read.items.map(({ id, part, title, status, text, spans }) => ({
      id,
      part,
      title,
      status,
      characters: text.length,
      spans,
    }));
    return { source, items: listed, warnings: read.warnings };
  }
  const named = selectItems(read.items, item);
  if (named.length === 0)
    throw new WorkspaceError("unknown", `the filing has no Item ${item}; leave out item to list them`);
  const parts = named.map((one) => {
    const { id, part, title, status, pointerOnly } = one;
    const text = one.text.slice(offset, offset + CHARACTERS_AT_ONCE);
    const end = offset + text.length;
    const span = text === "" ? null : itemProse(document, one).spanOf(offset, end);
    return { id, part, title, status, pointerOnly, text, span, nextOffset: end < one.text.length ? end : null };
  });
  return { source, items: parts };
}

function pointOf({ periodEnd, months, value, growth, margin, sources, ...point }: SeriesPoint): object {
  const flags = (["derived", "preliminary", "recast", "corrected", "superseded"] as const).filter(
    (flag) => point[flag],
  );
  const cited = sources.map(({ filing, figure }) => ({ filing, span: figure.span }));
  return { periodEnd, months, value, growth, margin, flags, sources: cited };
}

export async function segmentSeries(
  workspace: Workspace,
  { company, asOf, metric, months, last = 8 }: Dated & { metric?: string; months?: number; last?: number },
): Answer {
  const history = await workspace.history(company, { asOf });
  const series = history.series
    .filter((one) => !metric || one.metric?.toLowerCase().includes(metric.toLowerCase()))
    .map(({ segment, kind, metric, currency, points }) => {
      const wanted = points.filter((point) => months === undefined || (point.months ?? 0) === months);
      return { segment, kind, metric, currency, points: wanted.slice(-last) };
    })
    .filter(({ points }) => points.length > 0);
  const cited = new Set(
    series.flatMap(({ points }) => points.flatMap(({ sources }) => sources.map(({ filing }) => filing))),
  );
  return {
    series: series.map((one) => ({ ...one, points: one.points.map(pointOf) })),
    sources: history.filings.filter(({ id }) => cited.has(id)).map(sourceOf),
    warnings: history.warnings,
  };
}

export async function risk(workspace: Workspace, request: Dated): Answer {
  const report = await annualReport(workspace, request);
  const [source, explanation] = [sourceOf(report), await workspace.risks.stored(report.id)];
  if (explanation) return { source, ...explanation };
  const { status, headings } = await workspace.risks.outline(report.id);
  return {
    source,
    status,
    score: null,
    note: "This filing has not been scored. The user can score it in the web app, with `tenkay serve`.",
    headings: headings.map(({ title, factors }) => ({
      title,
      factors: factors.map(({ title, span }) => ({ title, span })),
    })),
  };
}

export async function riskChanges(workspace: Workspace, request: Dated): Answer {
  const report = await annualReport(workspace, request);
  const { baseline, changes } = await workspace.risks.changes(report.id);
  const changed = changes.filter(({ change }) => change !== "unchanged");
  return {
    source: sourceOf(report),
    baselineSource: sourceOf(await workspace.filing(baseline)),
    unchanged: changes.length - changed.length,
    changes: changed,
  };
}
