import { FilingError } from "../errors.js";
import { LIMITS } from "../limits.js";
import { joinPassages, paragraphOf } from "../passage.js";
import type { Block, Cell, Paragraph, Span } from "../types.js";

interface RawCell {
  blocks: Block[];
  column: number;
  colspan: number;
  rowspan: number;
}

/** Columns that a cell of an earlier row still covers. */
interface Overhang {
  from: number;
  to: number;
  lastRow: number;
}

/** A cell of several paragraphs and this many characters is a page's text, not a table's. */
const PROSE_CELL_LENGTH = 1_200;

function holdsLayout({ blocks }: RawCell): boolean {
  let length = 0;
  for (const block of blocks) {
    if (block.kind === "grid") return true;
    length += block.text.length;
  }
  return blocks.length > 2 && length > PROSE_CELL_LENGTH;
}

function toCell({ blocks, column, colspan, rowspan }: RawCell): Cell {
  const { text, span, runs, indent, align } = joinPassages(blocks as Paragraph[], "\n");
  return { text, span, runs, indent, align, column, colspan, rowspan };
}

/** Places the cells of one `<table>` on a grid. */
export class GridBuilder {
  private readonly rows: RawCell[][] = [];
  private overhangs: Overhang[] = [];
  private nextOverhang = 0;
  private newOverhangs: Overhang[] = [];
  private column = 0;

  constructor(
    private readonly start: number,
    private readonly page: number,
    private readonly warnings: Set<string>,
  ) {}

  startRow(): void {
    const row = this.rows.push([]) - 1;
    if (this.overhangs.length + this.newOverhangs.length > 0) {
      const reaching = this.overhangs.concat(this.newOverhangs).filter(({ lastRow }) => lastRow >= row);
      this.overhangs = reaching.sort((a, b) => a.from - b.from);
      this.newOverhangs = [];
    }
    this.column = this.nextOverhang = 0;
  }

  /** Adds a finished cell to the current row. The spans are as the attributes give them. */
  addCell(blocks: Block[], colspanAttribute: string, rowspanAttribute: string): void {
    const colspan = this.spanOf(colspanAttribute);
    const rowspan = this.spanOf(rowspanAttribute);
    for (let next = this.overhangs[this.nextOverhang]; next && next.from <= this.column; ) {
      this.column = Math.max(this.column, next.to);
      next = this.overhangs[++this.nextOverhang];
    }
    const { column } = this;
    this.column += colspan;
    if (this.column > LIMITS.tableColumns) {
      throw new FilingError(
        "limit",
        `a table row's colspans add up to more than the limit of ${LIMITS.tableColumns} columns`,
      );
    }
    if (rowspan > 1) this.newOverhangs.push({ from: column, to: this.column, lastRow: this.rows.length + rowspan - 2 });
    if (blocks.length > 0) this.rows.at(-1)?.push({ blocks, column, colspan, rowspan });
  }

  /** The table as one grid or, where it only lays text out, as that text. */
  finish(end: number): Block[] {
    const filled = this.rows.filter((row) => row.length > 0);
    const [first] = filled;
    if (!first) return [];
    if (filled.some((row) => row.some(holdsLayout)) || (filled.length === 1 && first.length === 1)) {
      return filled.flatMap((row) => row.flatMap((cell) => cell.blocks));
    }
    const rows = this.rows.map((row) => row.map(toCell));
    const cells = filled.length === 1 ? rows.flat() : [];
    // A bullet, a footnote mark or an Item number beside its text. A link beside a heading is no part of it.
    if (cells.length === 2 && /[a-z]{2}/i.test(cells[1]?.text ?? "") && !cells[1]?.runs[0]?.style.link)
      return [paragraphOf(joinPassages(cells, " "), this.page)];
    const span: Span = [this.start, end];
    return [{ kind: "grid", rows, span, page: this.page, furniture: false, fixedWidth: false }];
  }

  private spanOf(attribute: string): number {
    const span = attribute === "" ? 1 : Number.parseInt(attribute, 10);
    if (span > LIMITS.cellSpan)
      this.warnings.add(`a colspan or rowspan above ${LIMITS.cellSpan} was read as ${LIMITS.cellSpan}`);
    return span >= 1 ? Math.min(span, LIMITS.cellSpan) : 1;
  }
}
