import { share } from "../../collections.js";
import type { Features } from "../../learn/logistic.js";
import type { TableCell } from "../../tables/types.js";
import type { FinancialTable, Header } from "../layout/headers.js";
import { namesPlace } from "../lexicon/places.js";
import { wordsOf } from "../lexicon/words.js";
import { candidatesOf, type IsTaught } from "./candidates.js";
import type { CompanyTerms } from "./company-terms.js";
import type { FilingContext } from "./filing-context.js";

type FeatureMap = Map<string, number>;

/** As in SPot, a word that fewer other companies use is masked: the model learns that it is rare, not what it is. */
export const COMMON_WORD_COMPANIES = 3;
const UNKNOWN = "<UNK>";
const SAMPLED_CELLS = 12;
/** The TF-IDF weight of a word that a company uses often and no other does. */
const OWN_WORD_WEIGHT = 15;

const CAPTION_CUES: Record<string, RegExp> = {
  segment: /segment|division|business unit|line of business/i,
  geography: /geograph|region|countr/i,
  product: /disaggregat|product|categor|by type|by source|by market|brand|franchise/i,
  customer: /by (?:major )?customer|contract type|timing of|sales channel/i,
  reconciliation: /reconcil|non-gaap/i,
  benefits: /pension|retirement|benefit (?:plan|cost|obligation)|(?:stock|share)-based|awards/i,
  tax: /income tax/i,
  financing: /\b(?:debt|borrowing|loans?|lease|securities|derivative|hedg|fair value|acquisition|cash flow)/i,
  incomeStatement: /statements? of (?:consolidated )?(?:income|operations|earnings)|income statement/i,
};

const COMPANY_WIDE = /consolidated|segments|company/i;

/** SPot's baseline sees only these features: the header's own words. */
export function isWordFeature(name: string): boolean {
  return name.startsWith("words:");
}

/** Evidence from captions and prose, of which a release has far less than a 10-K. */
export function isTextFeature(name: string): boolean {
  return name.includes("text:");
}

/** Trees find for themselves how the axes differ, and learn of the words from the first pass. */
export function isTreeFeature(name: string): boolean {
  return !isWordFeature(name) && !/(?:row|column|heading)\//.test(name);
}

function wordFeatures({ name }: Header, terms: CompanyTerms): FeatureMap {
  const words = wordsOf(name).map((word) => (terms.otherCompanies(word) >= COMMON_WORD_COMPANIES ? word : UNKNOWN));
  // The bag has length 1, so that a long label does not outvote a short one.
  const features: FeatureMap = new Map(words.map((word) => [`words:has ${word}`, 1 / Math.sqrt(words.length)]));
  return features
    .set(`words:are ${words.join(" ")}`, 1)
    .set(`words:end ${words.at(-1)}`, 1)
    .set(`words:count ${Math.min(words.length, 7)}`, 1);
}

/** Describes the headers of one table, sharing the work that they have in common. */
class TableDescriber {
  private readonly sumCells: Set<TableCell>;
  private readonly cues: FeatureMap = new Map();
  private readonly listedKeys: Set<string>;

  constructor(
    private readonly financial: FinancialTable,
    private readonly context: FilingContext,
    private readonly terms: CompanyTerms,
    private readonly lists: Map<Header[], FeatureMap>,
  ) {
    const { table, sums, headers } = financial;
    this.sumCells = new Set([...sums.row.values(), ...sums.column.values()]);
    this.listedKeys = new Set(headers.flatMap(({ axis, key }) => (axis === "heading" ? [] : key)));
    const outermost = headers.filter(({ children, role }) => children.length > 0 && role !== "name").slice(0, 4);
    const caption = [table.title, table.leadIn, table.headings.at(-1), ...outermost.map(({ label }) => label)].join(
      "\n",
    );
    for (const [cue, pattern] of Object.entries(CAPTION_CUES))
      this.cues.set(`text:${cue}`, Number(pattern.test(caption)));
  }

  describe(header: Header): Features {
    const features = wordFeatures(header, this.terms);
    const evidence = [
      this.spelling(header),
      this.list(header),
      this.measures(header),
      this.elsewhere(header),
      this.cues,
    ];
    evidence.push(header.axis === "heading" ? this.heading(header) : this.arithmetic(header, header.axis));
    // Rows, columns and headings share each weight, and can each depart from it.
    for (const [name, value] of evidence.flatMap((group) => [...group])) {
      if (value !== 0) features.set(name, value).set(`${header.axis}/${name}`, value / 2);
    }
    return features.set(header.axis, 1);
  }

  private spelling({ label, name, metric, measure, measures, children }: Header): FeatureMap {
    const laterWords = name.split(" ").filter((word, index) => index > 0 && word.length > 3);
    return new Map([
      ["leaf", Number(children.length === 0)],
      // Among revenues, "Private Equity" is no balance and "Tax Services" no tax.
      [metric ? `named-${measure}` : `says-${measures.has("revenue") && measure !== "revenue" ? "none" : measure}`, 1],
      ["lower-case", share(laterWords, (word) => /^[a-z]/.test(word))],
      ["digits", Number(/\d/.test(label))],
      ["place", Number(namesPlace(name))],
      ["starts-total", Number(/^total\b/i.test(label))],
      ["says-other", Number(/\bother\b/i.test(label))],
      ["says-segment", Number(/.\b(?:segment|business|division|group)$/i.test(name))],
      ["own-word", Math.min(1, Math.max(0, ...wordsOf(name).map(this.terms.weight)) / OWN_WORD_WEIGHT)],
    ]);
  }

  /** What the list that it stands in is made of. */
  private list({ siblings, parent }: Header): FeatureMap {
    let features = this.lists.get(siblings);
    if (features) return features;
    const names = siblings.filter(({ role }) => role === "name");
    const items = siblings.filter(({ role }) => role === "line-item");
    features = new Map([
      ["list-alone", Number(names.length === 1)],
      ["list-line-items", items.length / (items.length + names.length || 1)],
      ["list-places", share(names, ({ name }) => namesPlace(name))],
      ["list-has-revenue", share(names, ({ key }) => this.context.withRevenue.has(key))],
      ["list-reconciles", Number(siblings.some(({ role }) => role === "reconciling"))],
      ["list-under-headline", Number(parent?.role === "headline")],
      ["list-starts-with-headline", Number(siblings[0]?.role === "headline" || siblings[0]?.measure === "profit")],
      ["list-totals", Number(siblings.some(({ role }) => role === "total"))],
    ]);
    this.lists.set(siblings, features);
    return features;
  }

  /** What its amounts are amounts of. */
  private measures(header: Header): FeatureMap {
    const { measures, key } = header;
    const list = this.list(header);
    // With no revenue to go by, a list of profits must be told from a list of adjustments to profit.
    const onlyProfit = this.context.withRevenue.has(key)
      ? 0
      : (measures.get("profit") ?? 0) * (1 - (list.get("list-line-items") ?? 0));
    const features: FeatureMap = new Map(Array.from(measures, ([measure, part]) => [`of-${measure}`, part]));
    return features
      .set("only-profit-listed", onlyProfit * (list.get("list-under-headline") ?? 0))
      .set("only-profit-reconciled", onlyProfit * (list.get("list-reconciles") ?? 0))
      .set("text:only-profit-by-segment", onlyProfit * (this.cues.get("text:segment") ?? 0))
      .set("of-any-revenue", Number(measures.has("revenue")))
      .set("of-revenue-and-profit", Number(measures.has("revenue") && measures.has("profit")));
  }

  /** Whether its amounts add up to something, and to what. */
  private arithmetic(header: Header, axis: "row" | "column"): FeatureMap {
    const sums = this.financial.sums[axis];
    const cells = header.cells.slice(0, SAMPLED_CELLS);
    const isRevenue = (cell: TableCell | undefined): boolean => this.context.revenues.has(cell?.value ?? 0);
    const sumOf = (cell: TableCell | undefined): TableCell | undefined => cell && sums.get(cell);
    return new Map([
      ["negative", share(cells, (cell) => cell.printed < 0)],
      ["is-sum", share(cells, (cell) => this.sumCells.has(cell))],
      ["is-term", share(cells, sumOf)],
      ["is-revenue", share(cells, isRevenue)],
      ["sums-to-revenue", Number(cells.some((cell) => isRevenue(sumOf(cell)) || isRevenue(sumOf(sumOf(cell)))))],
    ]);
  }

  private heading(header: Header): FeatureMap {
    return new Map([
      ["nearest", Number(header.children.length === 0)],
      ["is-title", Number(header.label === this.financial.table.title)],
      ["is-also-listed", Number(this.listedKeys.has(header.key))],
      ["first-table", Number(this.context.firstUses.has(header))],
      ["text:company-wide", Number(COMPANY_WIDE.test(`${this.financial.table.title} ${this.financial.table.leadIn}`))],
      ["holds-company-revenue", Number(header.cells.some(this.context.isCompanyRevenue))],
      ["one-table-each", Number(header.siblings.length > 1)],
      [
        "over-headline",
        Number(this.financial.headers.some(({ axis, role }) => axis !== "heading" && role === "headline")),
      ],
    ]);
  }

  /** What the rest of the filing says of its name. */
  private elsewhere(header: Header): FeatureMap {
    const { key, axis } = header;
    const { withRevenue, withProfit, corroborated, prose } = this.context;
    const often = (counts: Map<string, number>): number => Math.min(1, Math.log1p(counts.get(key) ?? 0) / 2);
    return new Map([
      ["name-has-revenue", Number(withRevenue.has(key))],
      ["name-has-revenue-and-profit", Number(withRevenue.has(key) && withProfit.has(key))],
      ["same-amount-elsewhere", Number(corroborated.has(header))],
      ["text:called-segment", often(prose.calledSegment)],
      ["text:near-segment", often(prose.nearSegment)],
      ["text:with-revenue", often(prose.withRevenue)],
      ["text:is-heading", Number(axis !== "heading" && prose.headings.has(key))],
    ]);
  }
}

/** The features of each header that could be a segment: its words, its table's structure and the filing's text. */
export function* describeHeaders(
  tables: readonly FinancialTable[],
  context: FilingContext,
  terms: CompanyTerms,
  isTaught?: IsTaught,
): Generator<[Header, Features]> {
  const lists = new Map<Header[], FeatureMap>();
  for (const table of tables) {
    const names = candidatesOf(table, context, isTaught);
    if (names.length === 0) continue;
    const describer = new TableDescriber(table, context, terms, lists);
    for (const header of names) yield [header, describer.describe(header)];
  }
}
