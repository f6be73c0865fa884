import { decodeHTML } from "entities/decode";
import type { Fact, Span } from "../types.js";
import { factMagnitude } from "./transforms.js";

type TagAttributes = ReadonlyMap<string, string>;
type Context = Pick<Fact, "start" | "end" | "dimensions">;
type Unit = Pick<Fact, "unit" | "currency">;

/** An element whose text is being gathered. */
interface Capture {
  name: string;
  attributes: TagAttributes;
  text: string;
  span: Span;
  hidden: boolean;
}

const INLINE_NAMESPACE = /^http:\/\/www\.xbrl\.org\/\d{4}\/inlineXBRL$/;
const CAPTURED_IN_HEADER = new Set(["startdate", "enddate", "instant", "explicitmember", "typedmember", "measure"]);
/** Facts nest a few deep. The cap keeps unclosed ones from gathering the whole page, over and over. */
const MOST_CAPTURES = 16;

const localName = (name: string): string => name.slice(name.indexOf(":") + 1);

/** Gathers inline XBRL from each document of a filing. They share contexts, so facts are resolved at the end. */
export class XbrlCollector {
  /** The `dei` facts of the cover, by local name. */
  readonly coverTags = new Map<string, string>();
  private readonly contexts = new Map<string, Context>();
  private readonly units = new Map<string, Unit>();
  private readonly numbers: Capture[] = [];
  private readonly captures: Capture[] = [];
  /** Whether each open `ix:nonNumeric` is being captured. */
  private readonly openTexts: boolean[] = [];
  private prefix = "ix:";
  private inHeader = false;
  private excluding = false;
  private context: Context = { start: null, end: "", dimensions: {} };
  private unit: Unit = { unit: "", currency: null };

  constructor(private readonly warnings: Set<string>) {}

  get wantsText(): boolean {
    return this.captures.length > 0 && !this.excluding;
  }

  isHeader(tag: string): boolean {
    return tag.endsWith(":header") && tag.startsWith(this.prefix);
  }

  /** Tag and attribute names come in lower case. */
  open(tag: string, attributes: TagAttributes, contentStart: number, hidden: boolean): void {
    const name = localName(tag);
    const id = attributes.get("id") ?? "";
    let captured = false;
    if (tag === "html") {
      this.bindPrefix(attributes);
    } else if (tag.startsWith(this.prefix)) {
      captured = name === "nonfraction" || (name === "nonnumeric" && /^dei:/.test(attributes.get("name") ?? ""));
      if (name === "nonnumeric") this.openTexts.push(captured);
      else if (name === "header") this.inHeader = true;
      else if (name === "exclude") this.excluding = true;
    } else if (this.inHeader) {
      captured = CAPTURED_IN_HEADER.has(name);
      if (name === "context") this.context = { start: null, end: "", dimensions: {} };
      if (name === "context") this.contexts.set(id, this.context);
      if (name === "unit") this.unit = { unit: "", currency: null };
      if (name === "unit") this.units.set(id, this.unit);
    }
    if (!captured) return;
    if (this.captures.length === MOST_CAPTURES) this.captures.shift();
    this.captures.push({ name, attributes, text: "", span: [contentStart, contentStart], hidden });
  }

  text(raw: string): void {
    for (const capture of this.captures) capture.text += raw;
  }

  close(tag: string, contentEnd: number): void {
    const name = localName(tag);
    if (this.isHeader(tag)) this.inHeader = false;
    if (name === "exclude") this.excluding = false;
    if (name === "nonnumeric" && !this.openTexts.pop()) return;
    const capture = this.captures.at(-1);
    if (capture?.name !== name) return;
    this.captures.pop();
    capture.text = decodeHTML(capture.text).trim();
    capture.span[1] = contentEnd;
    this.record(capture);
  }

  resolveFacts(): Fact[] {
    const facts: Fact[] = [];
    for (const { attributes, text, span } of this.numbers) {
      const context = this.contexts.get(attributes.get("contextref") ?? "");
      const unit = this.units.get(attributes.get("unitref") ?? "");
      const format = attributes.get("format") ?? "";
      const scale = Number.parseInt(attributes.get("scale") ?? "", 10) || 0;
      const magnitude = factMagnitude(text, localName(format), scale);
      if (!context?.end || !unit) {
        this.warnings.add("some XBRL facts were left out: their contexts or units are not in this file");
      } else if (magnitude === null) {
        this.warnings.add(`some XBRL facts were left out: they cannot be read with the format "${format}"`);
      } else {
        const value = attributes.get("sign") === "-" ? 0 - magnitude : magnitude;
        const { start, end, dimensions } = context;
        const concept = attributes.get("name") ?? "";
        facts.push({ concept, value, scale, unit: unit.unit, currency: unit.currency, start, end, dimensions, span });
      }
    }
    return facts.sort((a, b) => a.span[0] - b.span[0]);
  }

  private bindPrefix(attributes: TagAttributes): void {
    for (const [name, value] of attributes) {
      if (name.startsWith("xmlns:") && INLINE_NAMESPACE.test(value)) this.prefix = `${localName(name)}:`;
    }
  }

  private record(capture: Capture): void {
    const { name, attributes, text } = capture;
    if (name === "nonfraction") {
      if (!capture.hidden && attributes.get("xsi:nil") !== "true") this.numbers.push(capture);
    } else if (name === "nonnumeric") {
      const concept = localName(attributes.get("name") ?? "");
      if (!this.coverTags.has(concept)) this.coverTags.set(concept, text.replace(/\s+/g, " "));
    } else if (name === "measure") {
      if (this.unit.unit === "" && /^iso4217:/i.test(text)) this.unit.currency = localName(text);
      this.unit.unit += (this.unit.unit && "/") + localName(text);
    } else if (name.endsWith("member")) {
      this.context.dimensions[localName(attributes.get("dimension") ?? "")] = localName(text);
    } else if (!Number.isNaN(Date.parse(text.slice(0, 10)))) {
      this.context[name === "startdate" ? "start" : "end"] = text.slice(0, 10);
    }
  }
}
