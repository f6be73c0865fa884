import { PLAIN } from "../passage.js";
import type { Box, TextStyle } from "../types.js";
import { apply, boxOf, type Matrix, type Point, union, upright } from "./geometry.js";
import { WORD_GAP } from "./lines.js";
import type { Print, Rule, Size, Token } from "./types.js";

/** As pdf.js describes one. */
export interface Font {
  name?: string;
  bold?: boolean;
  italic?: boolean;
  fontMatrix?: Matrix;
}

interface Glyph {
  unicode: string;
  width: number;
  isSpace: boolean;
}

/** PDF's text state. */
export interface Pen {
  font: Font;
  size: number;
  color: string;
  characterSpacing: number;
  wordSpacing: number;
  stretch: number;
  rise: number;
  /** Filled and stroked, which imitates bold. */
  outlined: boolean;
}

export const PAPER = "#ffffff";
const [ASCENT, DESCENT] = [0.79, 0.21];
/** In quarter turns. Text further off the page's axes is a watermark or a chart's label. */
const MOST_TILT = 0.06;
/** In points. */
const THICKEST_RULE = 2.5;
const BOLD = /bold|black|heavy|demi|-(?:medi|bd)\b|(?:cm|sf)bx/i;
const ITALIC = /italic|oblique|ital\b|-(?:bold|bd)?it\b|(?:cm|sf)ti\d/i;
const SYMBOLS = /wingdings|symbol|dingbats/i;
const UNUSUAL = /[^!-~]/;
/** What the letters of symbol fonts show. */
const PICTURES: Record<string, string> = {
  "·": "•",
  "§": "•",
  "¨": "☐",
  o: "☐",
  x: "☒",
  ý: "☒",
  þ: "☒",
};

function textOf({ unicode }: Glyph, isSymbol: boolean): string {
  if (isSymbol) {
    const letter = unicode.replace(/[\uf020-\uf0ff]/, (code) => String.fromCharCode(code.charCodeAt(0) - 0xf000));
    return PICTURES[letter] ?? letter.trim();
  }
  if (!UNUSUAL.test(unicode)) return unicode;
  return unicode
    .replace(/[\s\u200b]/g, "")
    .replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize("NFKC"))
    .replace(/[\p{Cc}\uffff]/gu, "\ufffd")
    .replace("\u00ad", "-");
}

/** Joins the pieces of each rule, which tables draw a cell at a time. */
function joinRules(rules: readonly Rule[]): Rule[] {
  const joined: Rule[] = [];
  for (const rule of rules.toSorted((a, b) => a.y - b.y || a.left - b.left)) {
    const last = joined.at(-1);
    if (last?.y === rule.y && rule.left <= last.right + 1) last.right = Math.max(last.right, rule.right);
    else joined.push(rule);
  }
  return joined;
}

/** Gathers the glyphs and lines of one page into tokens and rules, for each of the four directions. */
export class Typesetter {
  private readonly prints: Print[] = Array.from({ length: 4 }, () => ({ tokens: [], rules: [] }));
  private readonly styles = new Map<string, TextStyle>();
  private readonly painted: Box[] = [];
  private spaced = false;

  constructor(private readonly page: Size) {}

  private styleOf({ font, color, outlined }: Pen, points: number): TextStyle {
    const bold = outlined || !!font.bold || BOLD.test(font.name ?? "");
    const italic = !!font.italic || ITALIC.test(font.name ?? "");
    const size = Math.round(points * 10) / 10;
    const key = `${bold} ${italic} ${size} ${color}`;
    const style = this.styles.get(key) ?? { ...PLAIN, bold, italic, size, color };
    this.styles.set(key, style);
    return style;
  }

  /** Sets a string from `advance` along a line that `matrix` places on the page. Returns where it ends. */
  show(glyphs: readonly (Glyph | number)[], pen: Pen, matrix: Matrix, advance: number): number {
    const [a, b, c, d] = matrix;
    const direction = Math.atan2(b * pen.size, a * pen.size) / (Math.PI / 2);
    const turns = (Math.round(direction) + 4) % 4;
    const style = this.styleOf(pen, (Math.abs(pen.size * (a * d - b * c)) || 0) / (Math.hypot(a, b) || 1));
    const isLegible = Math.abs(direction - Math.round(direction)) < MOST_TILT && style.size >= 1;
    const isSymbol = SYMBOLS.test(pen.font.name ?? "");
    const unit = pen.size * (pen.font.fontMatrix?.[0] ?? 0.001) * pen.stretch;
    let at = advance;
    for (const glyph of glyphs) {
      if (typeof glyph === "number") {
        at -= (glyph / 1000) * pen.size * pen.stretch;
        continue;
      }
      const text = textOf(glyph, isSymbol);
      const end = at + glyph.width * unit;
      if (text === "") this.spaced = true;
      else if (isLegible) this.add(text, apply(matrix, at, pen.rise), apply(matrix, end, pen.rise), turns, style);
      at = end + (pen.characterSpacing + (glyph.isSpace ? pen.wordSpacing : 0)) * pen.stretch;
    }
    return at;
  }

  private add(text: string, from: Point, to: Point, turns: number, style: TextStyle): void {
    const { page, spaced } = this;
    if (!(from[0] >= 0 && from[0] <= page.width && from[1] >= 0 && from[1] <= page.height)) return;
    const [left, baseline] = upright(from, turns, page);
    const [right] = upright(to, turns, page);
    const { size } = style;
    const [downX, downY] = [[0, -size, 0, size][turns] as number, [size, 0, -size, 0][turns] as number];
    const box = boxOf(
      [from[0] - downX * ASCENT, from[1] - downY * ASCENT],
      [to[0] + downX * DESCENT, to[1] + downY * DESCENT],
      page,
    );
    const { tokens } = this.prints[turns] as Print;
    const last = tokens.at(-1);
    const gap = left - (last?.right ?? -Infinity);
    const isLevel = last && Math.abs(last.baseline - baseline) < size / 10;
    if (isLevel && !spaced && last.style === style && gap < WORD_GAP * size && gap > -size / 3) {
      last.text += text;
      last.right = right;
      last.box = union(last.box, box);
    } else {
      tokens.push({ text, left, right, baseline, style, spaced, box });
    }
    this.spaced = false;
  }

  /** Keeps the level edges of a stroked path, or a filled one that is as thin as a line. */
  draw(points: readonly Point[], isStroked: boolean): void {
    if (points.length < 2 || points.length > 5) return;
    this.prints.forEach(({ rules }, turns) => {
      const turned = points.map((point) => upright(point, turns, this.page));
      for (const edge of isStroked ? turned.slice(1).map((_, at) => turned.slice(at, at + 2)) : [turned]) {
        const [xs, ys] = [edge.map(([x]) => x), edge.map(([, y]) => y)];
        const [left, right, top] = [Math.min(...xs), Math.max(...xs), Math.min(...ys)];
        if (Math.max(...ys) - top <= Math.min(THICKEST_RULE, right - left))
          rules.push({ left, right, y: Math.round(top * 2) / 2 });
      }
    });
  }

  /** Notes an area that is not the colour of the paper. */
  paint(corners: readonly Point[]): void {
    if (corners.length > 0) this.painted.push(corners.map((corner) => boxOf(corner, corner, this.page)).reduce(union));
  }

  /** Filers pad cells with white figures, which no reader sees. */
  private isVisible({ style, box }: Token): boolean {
    const [x, y] = [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
    return style.color !== PAPER || this.painted.some(([x0, y0, x1, y1]) => x0 <= x && x <= x1 && y0 <= y && y <= y1);
  }

  finish(): Print[] {
    return this.prints
      .map(({ tokens, rules }) => ({ tokens: tokens.filter((token) => this.isVisible(token)), rules }))
      .filter(({ tokens }) => tokens.length > 0)
      .map(({ tokens, rules }) => ({ tokens, rules: joinRules(rules) }))
      .sort((a, b) => b.tokens.length - a.tokens.length);
  }
}
