import type { Span } from "../../document/types.js";
import { jsonLines } from "../../rows/write-json-lines.js";
import type { SegmentSnapshot, SnapshotOptions } from "../../segments/series/snapshot.js";
import { isAnnualReport } from "../../workspace/annual-reports.js";
import type { Selection } from "../../workspace/compare.js";
import type { CorrectOptions } from "../../workspace/corrections/correct.js";
import type { CorrectionRequest } from "../../workspace/corrections/requests.js";
import type { ExportFormat } from "../../workspace/export/export.js";
import { nameOf } from "../../workspace/filings/latest.js";
import { withoutPath } from "../../workspace/history.js";
import type { QueuedPage, QueueFilter } from "../../workspace/review/queue.js";
import type { SearchOptions } from "../../workspace/search/search.js";
import type { ForecastChoice } from "../../workspace/views/forecasts.js";
import { printedOf, type SheetOptions } from "../../workspace/views/sheet.js";
import { modelFolder } from "../models.js";
import type { Context } from "./messages.js";
import {
  lastName,
  type NamedRiskChoice,
  publicCompany,
  publicEngine,
  publicExplanation,
  riskChoiceOf,
} from "./public.js";

const withPrinted = (segment: SegmentSnapshot) => ({ ...segment, sources: segment.sources.map(printedOf) });
const publicPage = (page: QueuedPage): QueuedPage => ({
  ...page,
  file: lastName(page.file),
  model: lastName(page.model),
  nearest: page.nearest.map((neighbour) => ({ ...neighbour, id: lastName(neighbour.id) })),
});
const utf8 = (text: string): Uint8Array => Buffer.from(text);

/** What a request waits for. Each is a call of the library, with the server's paths taken out of its answer. */
export const queries = {
  contact: ({ workspace }: Context) => workspace.contact(),
  setContact: ({ workspace }: Context, contact: string) => workspace.setContact(contact),
  pending: ({ workspace }: Context) => workspace.pending(),
  models: async ({ settings }: Context) => (await import("./catalogue.js")).catalogueOf(settings),

  companies: async ({ workspace }: Context) => (await workspace.companies()).map(publicCompany),
  company: async ({ workspace }: Context, company: string) => ({
    ...publicCompany(await workspace.company(company)),
    filings: (await workspace.filings(company)).map((filing) => ({
      ...withoutPath(filing),
      annual: isAnnualReport(filing.cover),
    })),
  }),
  removeCompany: async ({ workspace }: Context, name: string) => workspace.remove((await workspace.company(name)).id),
  async sheet({ workspace }: Context, company: string, options: SheetOptions) {
    const sheet = await workspace.sheet(company, options);
    return { ...sheet, company: publicCompany(sheet.company), filings: sheet.filings.map(withoutPath) };
  },
  corrections: ({ workspace }: Context, company: string) => workspace.corrections(company),
  correct: ({ workspace }: Context, company: string, request: CorrectionRequest, options: CorrectOptions) =>
    workspace.correct(company, request, options),
  undo: ({ workspace }: Context, company: string, id: number, revision: number) =>
    workspace.undo(id, { company, revision }),
  export: ({ workspace }: Context, format: ExportFormat, selection: Selection) =>
    workspace.exportBytes(format, selection),
  async compare({ workspace }: Context, options: Selection & SnapshotOptions) {
    const { companies, median } = await workspace.compare(options);
    const shown = companies.map(({ company, snapshot }) => ({
      company: nameOf(company),
      snapshot: snapshot && {
        ...snapshot,
        segments: snapshot.segments.map(withPrinted),
        total: snapshot.total && withPrinted(snapshot.total),
      },
    }));
    return { companies: shown, median };
  },
  review: async ({ workspace }: Context) => ({
    doubts: await workspace.doubts(),
    pages: (await workspace.pages.summary()).waiting,
  }),
  async search({ workspace }: Context, query: string, options: SearchOptions) {
    const result = await workspace.search(query, { ...options, index: false });
    return { ...result, hits: result.hits.map((hit) => ({ ...hit, filing: withoutPath(hit.filing) })) };
  },

  latest: async ({ workspace }: Context, limit: number) => (await workspace.latest(limit)).map(withoutPath),
  owner: async ({ workspace }: Context, id: string) => withoutPath(await workspace.filing(id)),
  filing: async ({ workspace }: Context, id: string) => ({
    ...withoutPath(await workspace.filing(id)),
    ...(await workspace.originals.contents(id)),
  }),
  removeFiling: ({ workspace }: Context, id: string) => workspace.remove(id),
  html: async ({ workspace }: Context, id: string) => utf8(await workspace.originals.html(id)),
  cells: ({ workspace }: Context, id: string, span: Span) => workspace.originals.cells(id, span),
  places: ({ workspace }: Context, id: string, spans: Span[]) => workspace.originals.places(id, spans),
  picture: ({ workspace }: Context, id: string, page: number) => workspace.originals.picture(id, page),

  async risk({ workspace: { risks }, settings }: Context, id: string, choice: NamedRiskChoice) {
    const [outline, previous] = [await risks.outline(id), await risks.previous(id)];
    const explanation = publicExplanation(await risks.stored(id, riskChoiceOf(settings, choice)));
    return { outline, previous: previous && withoutPath(previous), explanation };
  },
  riskChanges: ({ workspace }: Context, id: string, baseline?: string) => workspace.risks.changes(id, baseline),
  async compareRisk({ workspace, settings }: Context, options: Selection & NamedRiskChoice) {
    const { headings, companies } = await workspace.risks.compare({ ...options, ...riskChoiceOf(settings, options) });
    const shown = companies.map(({ filing, explanation, ...rest }) => ({
      ...rest,
      filing: filing && withoutPath(filing),
      explanation: publicExplanation(explanation),
    }));
    return { headings, companies: shown };
  },
  async forecast({ workspace, settings }: Context, id: string, choice: ForecastChoice) {
    await workspace.filing(id);
    const forecaster = modelFolder(settings, "forecaster", choice.forecaster);
    const forecast = await workspace.forecasts.stored(id, { ...choice, forecaster });
    return forecast && { ...forecast, engine: publicEngine(forecast.engine) };
  },

  pages: async ({ workspace: { pages } }: Context, filter: QueueFilter) => ({
    pages: (await pages.list(filter)).map(publicPage),
    summary: await pages.summary(),
  }),
  pagePicture: ({ workspace }: Context, id: string) => workspace.pages.picture(id),
  relabel: async ({ workspace }: Context, id: string, label: string | null) =>
    publicPage(await workspace.pages.relabel(id, label)),
  async pageRows({ workspace }: Context) {
    const lines: Uint8Array[] = [];
    for await (const row of workspace.pages.rows()) lines.push(utf8(jsonLines([row])));
    return Buffer.concat(lines) as Uint8Array;
  },
};
