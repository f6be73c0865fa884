import { PLAIN } from "../passage.js";
import type { Align, TextStyle } from "../types.js";
import { alignOf, type Declarations } from "./css.js";
import type { Role, Tag } from "./tags.js";

/** The attributes that bear on layout. */
export interface Attributes {
  style: Declarations;
  align: string;
  /** Of `<font>`. */
  size: string;
  color: string;
  href: boolean;
  colspan: string;
  rowspan: string;
}

/** An element's style, with what it inherits. */
export interface ComputedStyle extends TextStyle {
  align: Align;
  /** From the edge of the page or cell, in points. */
  left: number;
  textIndent: number;
  hidden: boolean;
}

export const ROOT_STYLE: ComputedStyle = {
  ...PLAIN,
  align: "left",
  left: 0,
  textIndent: 0,
  hidden: false,
};

/** Points for `<font size="1">` to `<font size="7">`. */
const FONT_SIZES = [7.5, 10, 12, 13.5, 18, 24, 36];
const LIST_INDENT = 30;

export function leftInset({ marginLeft = 0, paddingLeft = 0 }: Declarations): number {
  return marginLeft + paddingLeft;
}

function fontSize(size: string): number | undefined {
  return FONT_SIZES[Number(size) + (/^[+-]/.test(size) ? 2 : -1)];
}

export function computeStyle(parent: ComputedStyle, tag: Tag, role: Role, attributes: Attributes): ComputedStyle {
  const { style } = attributes;
  const inline = role === "inline";
  const outer = role === "table" || role === "cell" ? ROOT_STYLE : parent;
  const listed = tag.name === "ul" || tag.name === "ol" || tag.name === "blockquote";
  const align = style.align ?? (tag.name === "center" ? "center" : attributes.align ? alignOf(attributes.align) : null);
  return {
    bold: style.bold ?? (tag.bold || parent.bold),
    italic: style.italic ?? (tag.italic || parent.italic),
    underline: style.underline ?? (tag.underline || parent.underline),
    raised: inline && (style.raised ?? (tag.raised || parent.raised)),
    link: parent.link || (attributes.href && tag.name === "a"),
    size: style.size ?? (attributes.size ? fontSize(attributes.size) : undefined) ?? parent.size,
    color: style.color ?? (attributes.color || parent.color),
    align: role === "table" ? "left" : inline ? parent.align : (align ?? parent.align),
    left: inline ? parent.left : outer.left + leftInset(style) + (listed ? LIST_INDENT : 0),
    textIndent: inline ? parent.textIndent : (style.textIndent ?? outer.textIndent),
    hidden: parent.hidden || role === "hidden" || style.display === "none",
  };
}
