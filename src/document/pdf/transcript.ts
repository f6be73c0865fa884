import { isDeepStrictEqual } from "node:util";
import { paragraphOf } from "../passage.js";
import type { Block, Cell, PageLayout, Passage, Run, Span } from "../types.js";
import type { CellDraft } from "./grids.js";
import type { LaidOutPage } from "./pages.js";
import type { Draft } from "./paragraphs.js";

/** Writes pages out as one text, and keeps where each block and word stands in it. */
export class Transcript {
  readonly blocks: Block[] = [];
  readonly layout: PageLayout[] = [];
  private readonly pages: string[] = [];
  private pieces: string[] = [];
  private words: number[] = [];
  private length = 0;

  get source(): string {
    return this.pages.join("");
  }

  private write(text: string): Span {
    this.pieces.push(text);
    this.length += text.length;
    return [this.length - text.length, this.length];
  }

  private passage({ tokens, indent, align }: Draft, ending: string): Passage {
    const [first, from] = [this.pieces.length, this.length];
    const runs: Run[] = [];
    for (const { text, spaced, style, box } of tokens) {
      const last = runs.at(-1);
      if (spaced && last) this.write(" ");
      const [start, end] = this.write(text);
      this.words.push(start, end, ...box);
      if (last && (last.style === style || isDeepStrictEqual(last.style, style))) last.end = end;
      else runs.push({ at: start - from, start, end, style });
    }
    const passage: Passage = {
      text: this.pieces.slice(first).join(""),
      span: [from, this.length],
      runs,
      indent,
      align,
    };
    this.write(ending);
    return passage;
  }

  private addGrid(drafts: readonly CellDraft[][], page: number): void {
    const from = this.length;
    const rows = drafts.map((row) =>
      row.map((cell, index): Cell => {
        const passage = this.passage(cell, index === row.length - 1 ? "\n" : "\t");
        return { ...passage, column: cell.column, colspan: cell.colspan, rowspan: 1 };
      }),
    );
    if (this.length === from) return;
    this.blocks.push({
      kind: "grid",
      rows,
      span: [from, this.length - 1],
      page,
      furniture: false,
      fixedWidth: true,
      headingsSpan: true,
    });
    this.write("\n");
  }

  addPage({ number, width, height, ocr, blocks }: LaidOutPage): void {
    const from = this.length;
    for (const block of blocks) {
      if (Array.isArray(block)) this.addGrid(block, number - 1);
      else this.blocks.push(paragraphOf(this.passage(block, "\n\n"), number - 1));
    }
    this.write("\f");
    this.layout.push({ number, width, height, ocr, span: [from, this.length], words: Int32Array.from(this.words) });
    this.pages.push(this.pieces.join(""));
    [this.pieces, this.words] = [[], []];
  }
}
