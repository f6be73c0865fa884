import { OPS, type PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { apply, compose, IDENTITY, type Matrix, type Point } from "./geometry.js";
import type { Print } from "./types.js";
import { type Font, PAPER, type Pen, Typesetter } from "./typesetter.js";

interface State extends Pen {
  /** From the current space to the page as shown. */
  transform: Matrix;
  line: Matrix;
  leading: number;
  /** How far along its line the next glyph is. */
  advance: number;
}

export interface Drawing {
  prints: Print[];
  /** The share of the page that images cover, counting overlaps twice. */
  pictured: number;
  /** How many curves and lines are drawn. Text turned into outlines has thousands. */
  segments: number;
}

/** How many numbers follow each of pdf.js's path commands: move, line, cubic curve, quadratic curve, close. */
const PATH_ARGUMENTS = [2, 2, 6, 4, 0];
const STROKES = new Set<number>([OPS.stroke, OPS.closeStroke, OPS.fillStroke, OPS.eoFillStroke]);
const IMAGES = new Set<number>([OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject]);
const UNKNOWN_FONT: Font = {};

/** The corners of each piece of a path. */
function subpathsOf(commands: ArrayLike<number>, transform: Matrix): Point[][] {
  const subpaths: Point[][] = [];
  for (let at = 0; at < commands.length; ) {
    const command = commands[at] as number;
    at += 1 + (PATH_ARGUMENTS[command] ?? 0);
    if (command === 0) subpaths.push([]);
    if (PATH_ARGUMENTS[command]) subpaths.at(-1)?.push(apply(transform, commands[at - 2] ?? 0, commands[at - 1] ?? 0));
  }
  return subpaths;
}

/**
 * Follows a page's drawing operators, as section 9.4 of ISO 32000 defines them. pdf.js's own text layer would be less
 * work, but it has no colours or rules, and places only whole strings, not words.
 */
export async function readDrawing(page: PDFPageProxy): Promise<Drawing> {
  const viewport = page.getViewport({ scale: 1 });
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: 0 });
  // pdf.js gives what it could read of damaged content, and reports the failure only to a reader of text.
  if (fnArray.length === 0) await page.getTextContent();
  if (fnArray.lastIndexOf(OPS.showText) > fnArray.lastIndexOf(OPS.endText))
    throw new Error("its content breaks off in the middle of its text");
  const fonts = new Map<string, Font>();
  const fontNamed = async (name: string): Promise<Font> => {
    if (!fonts.has(name)) fonts.set(name, await new Promise((resolve) => page.commonObjs.get(name, resolve)));
    return fonts.get(name) ?? UNKNOWN_FONT;
  };
  const typesetter = new Typesetter(viewport);
  const saved: State[] = [];
  let [pictured, segments] = [0, 0];
  let state: State = {
    transform: viewport.transform as unknown as Matrix,
    line: IDENTITY,
    advance: 0,
    leading: 0,
    font: UNKNOWN_FONT,
    size: 0,
    color: "#000000",
    characterSpacing: 0,
    wordSpacing: 0,
    stretch: 1,
    rise: 0,
    outlined: false,
  };
  const startLine = (line: Matrix): void => void Object.assign(state, { line, advance: 0 });
  const moveLine = (x: number, y: number): void => startLine(compose(state.line, [1, 0, 0, 1, x, y]));

  for (const [index, operator] of fnArray.entries()) {
    const args = argsArray[index] ?? [];
    const [first, second] = args;
    switch (operator) {
      case OPS.save:
        saved.push({ ...state });
        break;
      case OPS.paintFormXObjectBegin:
        saved.push({ ...state });
        if (first) state.transform = compose(state.transform, first);
        break;
      case OPS.restore:
      case OPS.paintFormXObjectEnd:
        state = saved.pop() ?? state;
        break;
      case OPS.transform:
        state.transform = compose(state.transform, args);
        break;
      case OPS.beginText:
        startLine(IDENTITY);
        break;
      case OPS.setTextMatrix:
        startLine(first);
        break;
      case OPS.setLeadingMoveText:
        state.leading = -second;
        moveLine(first, second);
        break;
      case OPS.moveText:
        moveLine(first, second);
        break;
      case OPS.nextLine:
        moveLine(0, -state.leading);
        break;
      case OPS.setLeading:
        state.leading = first;
        break;
      case OPS.setFont:
        Object.assign(state, { font: await fontNamed(first), size: second });
        break;
      case OPS.setGState:
        for (const [key, value] of first)
          if (key === "Font") Object.assign(state, { font: await fontNamed(value[0]), size: value[1] });
        break;
      case OPS.setCharSpacing:
        state.characterSpacing = first;
        break;
      case OPS.setWordSpacing:
        state.wordSpacing = first;
        break;
      case OPS.setHScale:
        state.stretch = first / 100;
        break;
      case OPS.setTextRise:
        state.rise = first;
        break;
      case OPS.setTextRenderingMode:
        state.outlined = first === 2;
        break;
      case OPS.setFillRGBColor:
        state.color = first;
        break;
      case OPS.setFillColorN:
        state.color = "";
        break;
      case OPS.shadingFill:
        typesetter.paint([
          [0, 0],
          [viewport.width, viewport.height],
        ]);
        break;
      case OPS.showText:
        state.advance = typesetter.show(first, state, compose(state.transform, state.line), state.advance);
        break;
      case OPS.constructPath:
        for (const points of first === OPS.endPath ? [] : subpathsOf(second[0] ?? [], state.transform)) {
          segments += points.length;
          typesetter.draw(points, STROKES.has(first));
          if (first !== OPS.stroke && state.color !== PAPER) typesetter.paint(points);
        }
        break;
      default: {
        if (!IMAGES.has(operator)) break;
        const [a, b, c, d] = state.transform;
        pictured += Math.abs(a * d - b * c) / (viewport.width * viewport.height);
        typesetter.paint([apply(state.transform, 0, 0), apply(state.transform, 1, 1)]);
      }
    }
  }
  return { prints: typesetter.finish(), pictured, segments };
}
