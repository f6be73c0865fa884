import { BASE_SIZE } from "../passage.js";
import type { Align } from "../types.js";

/** What a `style` attribute says that bears on reading. Lengths are in points. */
export interface Declarations {
  bold?: boolean;
  italic?: boolean;
  underline?: boolean;
  raised?: boolean;
  size?: number;
  color?: string;
  align?: Align;
  marginLeft?: number;
  paddingLeft?: number;
  textIndent?: number;
  width?: number;
  display?: string;
  breakBefore?: boolean;
  breakAfter?: boolean;
}

const PAGE_WIDTH = 540;
const POINTS: Record<string, number> = {
  pt: 1,
  px: 0.75,
  "": 0.75,
  in: 72,
  cm: 28.35,
  mm: 2.835,
  pc: 12,
  em: BASE_SIZE,
  rem: BASE_SIZE,
  "%": PAGE_WIDTH / 100,
};

function points(length: string): number {
  const amount = Number.parseFloat(length);
  return amount * (POINTS[/[a-z%]*$/.exec(length.slice(0, 20))?.[0] ?? ""] ?? 0) || 0;
}

/** The left side of a shorthand such as `margin: top right bottom left`. */
function leftSide(value: string): number {
  const sides = value.split(/\s+/);
  return points(sides[3] ?? sides[1] ?? value);
}

export function alignOf(value: string): Align {
  return value === "center" || value === "right" ? value : "left";
}

const isBold = (value: string): boolean => /bold|\b[6-9]00\b/.test(value);
const isPageBreak = (value: string): boolean => value === "always" || value === "page";

const PROPERTIES = new Map<string, (value: string) => Declarations>([
  ["font-weight", (value) => ({ bold: isBold(value) })],
  ["font-style", (value) => ({ italic: value === "italic" || value === "oblique" })],
  ["font-size", (value) => (/\d(?:pt|px)/.test(value) ? { size: points(value) } : {})],
  [
    "font",
    (value) => ({
      bold: isBold(value),
      italic: value.includes("italic"),
      size: points(/[\d.]{1,8}(?:pt|px)/.exec(value)?.[0] ?? "") || undefined,
    }),
  ],
  ["color", (value) => ({ color: value })],
  ["text-decoration", (value) => (value.includes("underline") ? { underline: true } : {})],
  ["vertical-align", (value) => (value === "super" || value === "top" ? { raised: true } : {})],
  ["top", (value) => (points(value) < -1 ? { raised: true } : {})],
  ["bottom", (value) => (points(value) > 1 ? { raised: true } : {})],
  ["text-align", (value) => ({ align: alignOf(value) })],
  ["margin", (value) => ({ marginLeft: leftSide(value) })],
  ["margin-left", (value) => ({ marginLeft: points(value) })],
  ["padding", (value) => ({ paddingLeft: leftSide(value) })],
  ["padding-left", (value) => ({ paddingLeft: points(value) })],
  ["text-indent", (value) => ({ textIndent: points(value) })],
  ["width", (value) => ({ width: points(value) })],
  ["display", (value) => ({ display: value })],
  ["page-break-before", (value) => ({ breakBefore: isPageBreak(value) })],
  ["break-before", (value) => ({ breakBefore: isPageBreak(value) })],
  ["page-break-after", (value) => ({ breakAfter: isPageBreak(value) })],
  ["break-after", (value) => ({ breakAfter: isPageBreak(value) })],
]);

export function parseDeclarations(style: string): Declarations {
  // Every key is present, so that all results share one hidden class.
  const declarations: Declarations = {
    bold: undefined,
    italic: undefined,
    underline: undefined,
    raised: undefined,
    size: undefined,
    color: undefined,
    align: undefined,
    marginLeft: undefined,
    paddingLeft: undefined,
    textIndent: undefined,
    width: undefined,
    display: undefined,
    breakBefore: undefined,
    breakAfter: undefined,
  };
  for (const declaration of style.toLowerCase().split(";")) {
    const colon = declaration.indexOf(":");
    const read = PROPERTIES.get(declaration.slice(0, colon).trim());
    if (read)
      Object.assign(
        declarations,
        read(
          declaration
            .slice(colon + 1)
            .replace("!important", "")
            .trim(),
        ),
      );
  }
  return declarations;
}
