import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";
import type { Reading } from "../reading.js";
import type { Block, Span } from "../types.js";
import type { XbrlCollector } from "../xbrl/collector.js";
import type { Attributes } from "./computed-style.js";
import { type Declarations, parseDeclarations } from "./css.js";
import { Layout } from "./layout.js";
import type { Tag } from "./tags.js";

const NO_STYLE = parseDeclarations("");

/** A comment that is never closed would swallow the text after it, so it is made to end at the next `>`. */
export function defuseUnclosedComments(html: string): string {
  const pieces: string[] = [];
  let copied = 0;
  let close = 0;
  for (let open = html.indexOf("<!--"); open >= 0; ) {
    const next = html.indexOf("<!--", open + 4);
    if (close >= 0 && close <= open) close = html.indexOf("-->", open + 2);
    if (close < 0 || (next >= 0 && next + 2 < close)) {
      pieces.push(html.slice(copied, open), "<!  ");
      copied = open + 4;
    }
    open = next;
  }
  return copied === 0 ? html : pieces.join("") + html.slice(copied);
}

/** Passes the tokenizer's events on, as whole tags, to the layout and the XBRL collector. */
class TagReader implements TokenizerCallbacks {
  /** A filing repeats a few hundred style attributes many thousands of times. */
  private readonly styles = new Map<string, Declarations>();
  private tag: Tag;
  private tagStart = 0;
  private attributes: Attributes = TagReader.noAttributes();
  /** Every attribute, kept only for the tags that XBRL needs. */
  private xbrlAttributes: Map<string, string> | null = null;
  private attributeName = "";
  private attributeValue = "";

  constructor(
    private readonly html: string,
    /** Where `html` begins in the source. */
    private readonly offset: number,
    private readonly layout: Layout,
    private readonly xbrl: XbrlCollector,
  ) {
    this.tag = layout.tags.get("html");
  }

  private static noAttributes(): Attributes {
    return { style: NO_STYLE, align: "", size: "", color: "", href: false, colspan: "", rowspan: "" };
  }

  onopentagname(start: number, end: number): void {
    this.tag = this.layout.tags.get(this.html.slice(start, end));
    this.tagStart = this.offset + start - 1;
    this.attributes = TagReader.noAttributes();
    this.xbrlAttributes = this.tag.prefixed || this.tag.name === "html" ? new Map() : null;
  }

  onattribname(start: number, end: number): void {
    this.attributeName = this.html.slice(start, end).toLowerCase();
    this.attributeValue = "";
  }

  onattribdata(start: number, end: number): void {
    this.attributeValue = this.html.slice(start, end);
  }

  onattribend(): void {
    const { attributeName: name, attributeValue: value, attributes } = this;
    if (name === "style") attributes.style = this.declarationsOf(value);
    else if (name === "colspan") attributes.colspan = value;
    else if (name === "rowspan") attributes.rowspan = value;
    else if (name === "align") attributes.align = value.toLowerCase();
    else if (name === "size") attributes.size = value;
    else if (name === "color") attributes.color = value.toLowerCase();
    else if (name === "href") attributes.href = true;
    this.xbrlAttributes?.set(name, value);
  }

  onopentagend(index: number): void {
    const end = this.offset + index + 1;
    if (this.xbrlAttributes) {
      this.xbrl.open(this.tag.name, this.xbrlAttributes, end, this.layout.isHidden);
      // XBRL wrappers change nothing that is visible, except that the header is never shown.
      if (!this.xbrl.isHeader(this.tag.name)) return;
      this.tag.role = "hidden";
    }
    this.layout.open(this.tag, this.attributes, this.tagStart, end);
  }

  onselfclosingtag(index: number): void {
    this.onopentagend(index);
    this.close(this.tag, this.offset + index + 1, this.offset + index + 1);
  }

  onclosetag(start: number, end: number): void {
    this.close(this.layout.tags.get(this.html.slice(start, end)), this.offset + start - 2, this.offset + end + 1);
  }

  ontext(start: number, end: number): void {
    this.layout.text(this.offset + start, this.offset + end);
    if (this.xbrl.wantsText) this.xbrl.text(this.html.slice(start, end));
  }

  onattribentity(): void {}
  oncdata(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onend(): void {}
  onprocessinginstruction(): void {}
  ontextentity(): void {}

  private close(tag: Tag, start: number, end: number): void {
    if (tag.prefixed) this.xbrl.close(tag.name, start);
    this.layout.close(tag, start, end);
  }

  private declarationsOf(style: string): Declarations {
    let declarations = this.styles.get(style);
    if (!declarations) {
      declarations = parseDeclarations(style);
      this.styles.set(style, declarations);
    }
    return declarations;
  }
}

/** The blocks of the HTML at `span`, in one pass and without building a tree. */
export function parseHtml(source: string, [start, end]: Span, xbrl: XbrlCollector, reading: Reading): Block[] {
  const html = defuseUnclosedComments(source.slice(start, end));
  const layout = new Layout(source, reading);
  const reader = new TagReader(html, start, layout, xbrl);
  const tokenizer = new Tokenizer({ decodeEntities: false, recognizeSelfClosing: true }, reader);
  tokenizer.write(html);
  tokenizer.end();
  return layout.finish(end);
}
