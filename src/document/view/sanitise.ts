import { decodeHTMLAttribute } from "entities/decode";
import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";
import { ROWS_FOLLOW } from "../html/layout.js";
import { defuseUnclosedComments } from "../html/parse.js";
import type { Span } from "../types.js";
import { printed, runsOf } from "./runs.js";
import { ownClasses, type Styles } from "./styles.js";

const names = (list: string): ReadonlySet<string> => new Set(list.split(" "));

/** A browser carries these on past the end of their parent, unless they are closed. */
const FORMATTING = names("a b big code em font i nobr s small strike strong tt u");
const EMPTY = names("br hr col img wbr");
const STRUCTURE = names(
  "p div span h1 h2 h3 h4 h5 h6 ul ol li dl dt dd blockquote center pre address sub sup ins del cite " +
    "table caption colgroup thead tbody tfoot tr td th",
);
const AS_DIV = names("body section article header footer main nav aside figure figcaption");
const UNSHOWN = /^(?:script|style|title|\w+:header)$/;
/** In preformatted text, these are EDGAR's marks for a fixed-width table. */
const TABLE_MARKS = names("table caption s");
const ATTRIBUTES = names(
  "align valign width height border cellpadding cellspacing colspan rowspan span nowrap noshade " +
    "bgcolor color face size start type clear dir hidden alt",
);

export interface PartContext {
  part: number;
  styles: Styles;
  pictureAt(address: string): string | null;
}

/**
 * Writes allowed tags anew, in the order that they come, so that a browser builds the tree that it would have built from
 * the original. Nothing of the input is copied: names come from the lists above, and all else is escaped.
 */
class Sanitiser implements TokenizerCallbacks {
  readonly pieces: string[] = [];
  private readonly unclosed = new Map<string, number>();
  private tag = "";
  private attributes = new Map<string, string>();
  private attribute = { name: "", value: "" };
  /** The element whose content is being left out. */
  private unshown: string | null = null;

  constructor(
    private readonly source: string,
    private readonly offset: number,
    private readonly context: PartContext,
  ) {}

  onopentagname(start: number, end: number): void {
    this.tag = this.slice(start, end).toLowerCase();
    this.attributes = new Map();
  }

  onattribname(start: number, end: number): void {
    this.attribute = { name: this.slice(start, end).toLowerCase(), value: "" };
  }

  onattribdata(start: number, end: number): void {
    this.attribute.value += this.slice(start, end);
  }

  onattribend(): void {
    const { name, value } = this.attribute;
    if (!this.attributes.has(name)) this.attributes.set(name, value.includes("&") ? decodeHTMLAttribute(value) : value);
  }

  onopentagend(index: number): void {
    if (this.unshown) return;
    if (UNSHOWN.test(this.tag)) this.unshown = this.tag;
    if (this.tag === "page") this.pieces.push("<hr>");
    const name = this.allowed(this.tag);
    const isMark = name && this.unclosed.get("pre") && TABLE_MARKS.has(name);
    if (!name || (isMark && !(name === "table" && ROWS_FOLLOW.test(this.slice(index + 1, index + 201))))) return;
    this.unclosed.set(name, (this.unclosed.get(name) ?? 0) + 1);
    this.pieces.push(`<${name}${this.allowedAttributes()}>`);
  }

  onselfclosingtag(index: number): void {
    this.onopentagend(index);
    this.close(this.tag);
  }

  onclosetag(start: number, end: number): void {
    this.close(this.slice(start, end).toLowerCase());
  }

  ontext(start: number, end: number): void {
    if (this.unshown === "style") this.context.styles.addSheet(this.slice(start, end), this.context.part);
    else if (!this.unshown && start >= 0)
      this.pieces.push(runsOf(this.source, [this.offset + start, this.offset + end]));
  }

  /** What one document leaves open must not take in the next. */
  onend(): void {
    for (const name of ["table", ...FORMATTING]) this.pieces.push(`</${name}>`.repeat(this.unclosed.get(name) ?? 0));
  }

  onattribentity(): void {}
  oncdata(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}
  ontextentity(): void {}

  private slice(start: number, end: number): string {
    return this.source.slice(this.offset + start, this.offset + end);
  }

  private allowed(tag: string): string | null {
    if (AS_DIV.has(tag)) return "div";
    return STRUCTURE.has(tag) || FORMATTING.has(tag) || EMPTY.has(tag) ? tag : null;
  }

  private allowedAttributes(): string {
    const { attributes, tag, context } = this;
    const picture = tag === "img" ? context.pictureAt(attributes.get("src") ?? "") : null;
    const classes = [
      tag === "body" && "body",
      ...ownClasses(attributes.get("class") ?? ""),
      context.styles.classOfStyle(attributes.get("style") ?? ""),
      picture && context.styles.classOfPicture(picture),
    ].filter(Boolean);
    let html = classes.length > 0 ? ` class="${classes.join(" ")}"` : "";
    if (tag === "img" && !attributes.has("alt")) attributes.set("alt", "");
    for (const [name, value] of attributes) if (ATTRIBUTES.has(name)) html += ` ${name}="${printed(value)}"`;
    return html;
  }

  private close(tag: string): void {
    const name = this.unshown ? null : this.allowed(tag);
    if (tag === this.unshown) this.unshown = null;
    if (!name || EMPTY.has(name)) return;
    this.unclosed.set(name, Math.max(0, (this.unclosed.get(name) ?? 0) - 1));
    this.pieces.push(`</${name}>`);
  }
}

/** The HTML at `span`, with its look and its text, and with nothing that runs, fetches, submits or navigates. */
export function sanitise(source: string, [start, end]: Span, context: PartContext): string {
  const sanitiser = new Sanitiser(source, start, context);
  const tokenizer = new Tokenizer({ decodeEntities: false, recognizeSelfClosing: true }, sanitiser);
  tokenizer.write(defuseUnclosedComments(source.slice(start, end)));
  tokenizer.end();
  return sanitiser.pieces.join("");
}
