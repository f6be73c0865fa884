import { decodeHTML } from "entities/decode";
import { FilingError } from "../errors.js";
import { LIMITS } from "../limits.js";
import { PassageBuilder, paragraphOf } from "../passage.js";
import type { Reading } from "../reading.js";
import { parseText } from "../text/parse.js";
import type { Align, Block } from "../types.js";
import { type Attributes, type ComputedStyle, computeStyle, leftInset, ROOT_STYLE } from "./computed-style.js";
import { GridBuilder } from "./grid-builder.js";
import { type Role, type Tag, Tags } from "./tags.js";

interface OpenElement {
  tag: Tag;
  role: Role;
  attributes: Attributes;
  style: ComputedStyle;
  /** Where its content begins. */
  contentStart: number;
  /** What `tag.openAt` was before it opened. */
  outerOpenAt: number;
}

interface OpenTable {
  grid: GridBuilder;
  /** Stack positions; the row's and the cell's are -1 while none is open. */
  at: number;
  rowAt: number;
  cellAt: number;
  /** Where the table goes, and any text that strays between its cells. */
  outerBlocks: Block[];
}

/** Widths of the spaces that a browser does not collapse, in ems. */
const SPACE_WIDTHS: Record<string, number> = {
  "\u00a0": 0.25,
  "\ufffd": 0.25,
  "\u2002": 0.5,
  "\u2003": 1,
  "\u2007": 0.5,
};
/** An inline element set off by this many points reads as a new word. */
const WORD_GAP = 3;
export const ROWS_FOLLOW = /^\s*<(?:t[rdh]|tbody|thead|col)/i;

/** Turns tags and text into blocks, closing what the markup leaves open, as a browser does. */
export class Layout {
  readonly tags = new Tags();
  private readonly stack: OpenElement[] = [];
  private readonly tables: OpenTable[] = [];
  private readonly passage = new PassageBuilder();
  private readonly paragraphTag = this.tags.get("p");
  private readonly preTag = this.tags.get("pre");
  private blocks: Block[] = [];
  private style = ROOT_STYLE;
  private table: OpenTable | undefined;
  private page = 0;
  private indent = 0;
  private align: Align = "left";

  constructor(
    private readonly source: string,
    private readonly reading: Reading,
  ) {}

  get isHidden(): boolean {
    return this.style.hidden;
  }

  open(tag: Tag, attributes: Attributes, start: number, end: number): void {
    const role = this.roleOf(tag, attributes);
    if (role === "table" && this.preTag.openAt >= 0) {
      // Inside <pre>, a <TABLE> with no rows is the mark of a fixed-width table.
      if (!ROWS_FOLLOW.test(this.source.slice(end, end + 200))) return;
      while (this.preTag.openAt >= 0) this.closeFrom(this.preTag.openAt, start);
    }
    if (attributes.style.breakBefore) this.breakPage();
    switch (role) {
      case "empty":
      case "rule":
      case "line-break":
      case "page":
        this.addEmptyElement(role);
        if (attributes.style.breakAfter) this.breakPage();
        return;
      case "inline":
        this.setOff(attributes);
        break;
      case "block":
      case "table":
        if (this.paragraphTag.openAt > (this.table?.at ?? -1)) this.closeFrom(this.paragraphTag.openAt, start);
        this.endParagraph();
        if (role === "table") this.openTable(start);
        break;
      case "row":
      case "cell":
        if (this.table) this.openRowOrCell(this.table, role, attributes, start);
    }
    this.push(tag, role, attributes, end);
  }

  close(tag: Tag, start: number, end: number): void {
    const { table } = this;
    if (table && tag.role === "cell") {
      if (table.cellAt >= 0) this.closeFrom(table.cellAt, start);
    } else if (tag.openAt >= Math.max(table?.at ?? 0, table?.cellAt ?? 0) && (tag.role !== "row" || !table)) {
      this.closeFrom(tag.openAt, tag.role === "table" ? end : start);
    } else if (table && tag.role === "row") {
      if (table.rowAt >= 0) this.closeFrom(table.rowAt, start);
    } else if (table && tag.role === "table") {
      this.closeFrom(table.at, end);
    } else if (tag.role === "block") {
      this.endParagraph();
    }
  }

  text(start: number, end: number): void {
    const { style, passage } = this;
    if (style.hidden || this.preTag.openAt >= 0) return;
    const raw = this.source.slice(start, end);
    const decoded = raw.includes("&") ? decodeHTML(raw) : raw;
    if (passage.isEmpty) {
      for (const character of decoded) {
        if (character > " " && !SPACE_WIDTHS[character]) break;
        this.indent += (SPACE_WIDTHS[character] ?? 0) * style.size;
      }
      passage.add(decoded, start, end, style);
      if (passage.isEmpty) return;
      this.indent += style.left + style.textIndent;
      this.align = style.align;
    } else {
      passage.add(decoded, start, end, style);
    }
  }

  finish(end: number): Block[] {
    this.closeFrom(0, end);
    this.endParagraph();
    return this.blocks;
  }

  private roleOf({ role }: Tag, { style: { display } }: Attributes): Role {
    if ((role === "row" || role === "cell") && !this.table) return "block";
    if (role === "block" && display?.startsWith("inline")) return "inline";
    return role === "inline" && display === "block" ? "block" : role;
  }

  private addEmptyElement(role: Role): void {
    if (role === "page") this.breakPage();
    else if (role === "rule" || (role === "line-break" && this.passage.atLineStart)) this.endParagraph();
    else if (role === "line-break" && !this.passage.isEmpty) this.passage.lineBreak();
  }

  /** Padding on an inline element indents a line, or parts two words. */
  private setOff({ style }: Attributes): void {
    const gap = leftInset(style) + (style.display === "inline-block" ? (style.width ?? 0) : 0);
    if (gap < WORD_GAP) return;
    if (this.passage.isEmpty) this.indent += leftInset(style);
    else this.passage.space();
  }

  private openTable(start: number): void {
    // A table that starts between the cells of another means that the other was never closed.
    if (this.table && this.table.cellAt < 0) this.closeFrom(this.table.at, start);
    if (this.tables.length >= LIMITS.tableDepth) {
      throw new FilingError("limit", `tables are nested deeper than the limit of ${LIMITS.tableDepth}`);
    }
    const grid = new GridBuilder(start, this.page, this.reading.warnings);
    this.table = { grid, at: this.stack.length, rowAt: -1, cellAt: -1, outerBlocks: this.blocks };
    this.tables.push(this.table);
  }

  private openRowOrCell(table: OpenTable, role: "row" | "cell", attributes: Attributes, start: number): void {
    const sibling = role === "row" ? table.rowAt : table.cellAt;
    if (sibling >= 0) this.closeFrom(sibling, start);
    this.endParagraph();
    if (role === "row") {
      table.rowAt = this.stack.length;
      table.grid.startRow();
      return;
    }
    if (table.rowAt < 0) this.open(this.tags.get("tr"), attributes, start, start);
    table.cellAt = this.stack.length;
    this.blocks = [];
  }

  private push(tag: Tag, role: Role, attributes: Attributes, contentStart: number): void {
    if (this.stack.length >= LIMITS.elementDepth) {
      throw new FilingError("limit", `elements are nested deeper than the limit of ${LIMITS.elementDepth}`);
    }
    this.style = computeStyle(this.style, tag, role, attributes);
    this.stack.push({ tag, role, attributes, style: this.style, contentStart, outerOpenAt: tag.openAt });
    tag.openAt = this.stack.length - 1;
  }

  /** Closes the element at a stack position, and everything inside it. */
  private closeFrom(position: number, end: number): void {
    while (this.stack.length > position) {
      const element = this.stack.pop() as OpenElement;
      element.tag.openAt = element.outerOpenAt;
      this.style = this.stack[this.stack.length - 1]?.style ?? ROOT_STYLE;
      if (element.role === "inline") this.closeInline(element);
      else if (element.role !== "hidden") this.closeBlock(element, end);
      if (element.attributes.style.breakAfter) this.breakPage();
    }
  }

  /** An inline box of fixed width is a tab stop. */
  private closeInline({ attributes: { style } }: OpenElement): void {
    if (style.display !== "inline-block" || (style.width ?? 0) < WORD_GAP) return;
    if (this.passage.isEmpty) this.indent += style.width ?? 0;
    else this.passage.space();
  }

  private closeBlock({ tag, role, attributes, style, contentStart }: OpenElement, end: number): void {
    this.endParagraph();
    const { table } = this;
    if (tag === this.preTag && tag.openAt < 0 && !style.hidden) this.addPreformatted(contentStart, end);
    if (!table) return;
    if (role === "cell") {
      // A hidden cell takes no place in the grid.
      if (!style.hidden) table.grid.addCell(this.blocks, attributes.colspan, attributes.rowspan);
      table.cellAt = -1;
      this.blocks = table.outerBlocks;
    } else if (role === "row") {
      table.rowAt = -1;
    } else if (role === "table") {
      this.tables.pop();
      this.table = this.tables.at(-1);
      for (const block of table.grid.finish(end)) this.blocks.push(block);
    }
  }

  private addPreformatted(start: number, end: number): void {
    const firstPage = this.page;
    for (const block of parseText(this.source, [start, end], this.reading)) {
      this.page = block.page += firstPage;
      this.blocks.push(block);
    }
  }

  private endParagraph(): void {
    const passage = this.passage.take(this.indent, this.align);
    this.indent = 0;
    if (!passage) return;
    this.reading.countPassages(1);
    this.blocks.push(paragraphOf(passage, this.page));
  }

  private breakPage(): void {
    this.endParagraph();
    this.page++;
  }
}
