import { boxesOf, type Place } from "../../document/pdf/boxes.js";
import type { Document, PageLayout, Part, Span } from "../../document/types.js";
import { pagePicture } from "../../document/view/pages.js";
import { renderDocument } from "../../document/view/render.js";
import { readItems } from "../../items/read.js";
import type { Item } from "../../items/types.js";
import { readTables } from "../../tables/read.js";
import type { TableCell } from "../../tables/types.js";
import type { Database } from "../database/schema.js";
import { WorkspaceError } from "../errors.js";
import { Finding } from "../filings/findings.js";
import { ownedFiling } from "../filings/latest.js";
import { readOriginal, storedDocument } from "../filings/store.js";

export interface Contents {
  parts: Omit<Part, "blocks">[];
  items: Pick<Item, "id" | "part" | "title" | "status" | "spans" | "headingSpan">[];
  /** Empty unless it is a PDF or an image. */
  pages: Omit<PageLayout, "words">[];
  warnings: string[];
}

export interface PlacedCell extends Omit<TableCell, "scaleSpan" | "rowIndex" | "columnIndex" | "fragments" | "fact"> {
  /** Its table's title. */
  table: string | null;
  /** Empty unless it is in a PDF or an image. */
  places: Place[];
}

/** Raise it with any change of code that changes the contents, the cells or the rendering. */
const VERSION = 1;
/** This year's filing and last year's. */
const DOCUMENTS_KEPT = 2;

interface Views {
  contents: Contents;
  html: string;
  cells: PlacedCell[];
}

interface Opened {
  document: Document;
  views: Partial<Views>;
}

function contentsOf(document: Document): Contents {
  const { items } = readItems(document);
  return {
    parts: document.parts.map(({ blocks: _, ...part }) => part),
    items: items.map(({ id, part, title, status, spans, headingSpan }) => ({
      id,
      part,
      title,
      status,
      spans,
      headingSpan,
    })),
    pages: (document.layout ?? []).map(({ words: _, ...page }) => page),
    warnings: document.warnings,
  };
}

function cellsOf(document: Document): PlacedCell[] {
  return readTables(document).flatMap(({ title, cells }) =>
    cells.map(({ value, printed, scale, unit, currency, periodEnd, months, fiscal, row, column, span }) => {
      const cell = { value, printed, scale, unit, currency, periodEnd, months, fiscal, row, column, span };
      return { ...cell, table: title, places: boxesOf(document, span) };
    }),
  );
}

const VIEWS: { [Name in keyof Views]: (document: Document) => Views[Name] } = {
  contents: contentsOf,
  html: renderDocument,
  cells: cellsOf,
};

/** Stored filings, as a person is shown them. */
export class Originals {
  private readonly recent = new Map<string, Opened>();

  constructor(private readonly database: Database) {}

  contents(filing: string): Promise<Contents> {
    return this.view(filing, "contents");
  }

  /** As `renderDocument`. */
  html(filing: string): Promise<string> {
    return this.view(filing, "html");
  }

  /** The numbers in its tables: all, or those that overlap a span. */
  async cells(filing: string, [start, end]: Span = [0, Infinity]): Promise<PlacedCell[]> {
    const cells = await this.view(filing, "cells");
    return cells.filter(({ span }) => span[0] < end && start < span[1]);
  }

  /** Where each span is printed, in a PDF or an image. */
  async places(filing: string, spans: readonly Span[]): Promise<Place[][]> {
    const { document } = await this.open(filing);
    return spans.map((span) => boxesOf(document, span));
  }

  /** A JPEG of a page of a PDF or an image, from 1. */
  async picture(filing: string, page: number): Promise<Uint8Array> {
    const { pages } = await this.contents(filing);
    if (!pages.some(({ number }) => number === page))
      throw new WorkspaceError("unknown", `the filing has no picture of a page ${page}; it has ${pages.length}`);
    return pagePicture((await readOriginal(this.database, filing)).bytes, page);
  }

  /** Parsed once for as long as it is among the last few asked for. */
  async document(filing: string): Promise<Document> {
    return (await this.open(filing)).document;
  }

  private async open(filing: string): Promise<Opened> {
    // It throws for one that has been removed.
    await ownedFiling(this.database, filing);
    const opened = this.recent.get(filing) ?? (await this.parse(filing));
    this.recent.delete(filing);
    this.recent.set(filing, opened);
    for (const oldest of [...this.recent.keys()].slice(0, -DOCUMENTS_KEPT)) this.recent.delete(oldest);
    return opened;
  }

  /** Reading pages can take minutes with OCR, so all that comes of them is stored. HTML is quicker to parse again. */
  private async parse(filing: string): Promise<Opened> {
    const document = await storedDocument(this.database, filing);
    for (const name of document.layout ? (Object.keys(VIEWS) as (keyof Views)[]) : [])
      await this.findingOf(filing, name).keep(VIEWS[name](document));
    return { document, views: {} };
  }

  private async view<Name extends keyof Views>(filing: string, name: Name): Promise<Views[Name]> {
    const stored = await this.findingOf(filing, name).read();
    if (stored !== null) return stored;
    const { document, views } = await this.open(filing);
    views[name] ??= VIEWS[name](document);
    return views[name] as Views[Name];
  }

  private findingOf<Name extends keyof Views>(filing: string, name: Name): Finding<Views[Name]> {
    return new Finding(this.database, filing, ["view", VERSION, name]);
  }
}
