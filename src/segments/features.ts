import type { Features } from "../learn/logistic.js";
import type { TableCell } from "../tables/types.js";
import type { CompanyTerms } from "./company-terms.js";
import type { FilingContext } from "./filing-context.js";
import type { FinancialTable, Header } from "./headers.js";
import { findMetric, isHeadlineMetric, isReconciling, isTotal, measureOf, namesPlace } from "./lexicon.js";
import { wordsOf } from "./words.js";

type FeatureMap = Map<string, number>;

/** A word that fewer other companies use is masked, as in SPot, so that the model learns that it is rare and not what it is. */
export const COMMON_WORD_COMPANIES = 3;
const UNKNOWN = "<UNK>";
const SAMPLED_CELLS = 12;

const TABLE_CUES: Record<string, RegExp> = {
  segment: /segment|division|business unit|line of business/i,
  geography: /geograph|region|countr/i,
  product: /disaggregat|product|categor|by type|by source|by market|brand|franchise/i,
  reconciliation: /reconcil|non-gaap/i,
  benefitPlan: /pension|postretirement|benefit (?:plan|cost|obligation)/i,
  tax: /\btax/i,
  financing: /\b(?:debt|notes|borrowing|loans?|lease|securities|derivative|hedg|fair value|investments?)/i,
  cashFlow: /cash flow/i,
  balanceSheet: /balance sheet|financial (?:position|condition)/i,
  incomeStatement: /statements? of (?:consolidated )?(?:income|operations|earnings)|income statement/i,
};

function maskedWords(text: string, terms: CompanyTerms): string[] {
  return wordsOf(text).map((word) => (terms.otherCompanies(word) >= COMMON_WORD_COMPANIES ? word : UNKNOWN));
}

/** Adds a bag of words with length 1, so that a long text does not outvote a short one. */
function addBag(features: FeatureMap, prefix: string, words: readonly string[]): void {
  const distinct = new Set(words);
  for (const word of distinct) features.set(`${prefix}:${word}`, 1 / Math.sqrt(distinct.size));
}

function share<Item>(items: readonly Item[], test: (item: Item) => unknown): number {
  return items.length === 0 ? 0 : items.filter(test).length / items.length;
}

/** One word for what a label is. */
function roleOf({ label, metric, measure }: Header): string {
  if (isHeadlineMetric(label)) return `headline-${measure}`;
  if (isTotal(label)) return "total";
  if (isReconciling(label)) return "reconciling";
  if (metric) return `named-${measure}`;
  return measure === "none" && namesPlace(label) ? "place" : measure;
}

/** SPot's baseline sees only these features: the header's own words. */
export function isWordFeature(name: string): boolean {
  return /^(?:word|pair|label|first|last|length):/.test(name);
}

function wordFeatures(header: Header, terms: CompanyTerms): FeatureMap {
  const features: FeatureMap = new Map();
  const words = maskedWords(header.label, terms);
  addBag(features, "word", words);
  addBag(
    features,
    "pair",
    words.slice(1).map((word, index) => `${words[index]} ${word}`),
  );
  features
    .set(`label:${words.join(" ")}`, 1)
    .set(`first:${words[0]}`, 0.5)
    .set(`last:${words.at(-1)}`, 0.5);
  return features.set(`length:${Math.min(words.length, 8)}`, 1);
}

/** Describes the headers of one table, sharing the work that they have in common. */
class TableDescriber {
  private readonly roles: Map<Header, string>;
  private readonly sumCells: Set<TableCell>;
  private readonly ofTable: FeatureMap = new Map();
  private readonly cues: string[];
  private readonly ofGroups = new Map<Header[], FeatureMap>();

  constructor(
    private readonly financial: FinancialTable,
    private readonly context: FilingContext,
    private readonly terms: CompanyTerms,
  ) {
    const { headers, table, sums } = financial;
    this.roles = new Map(headers.map((header) => [header, roleOf(header)]));
    this.sumCells = new Set([...sums.row.values(), ...sums.column.values()]);
    const near = `${table.title ?? ""}\n${table.leadIn ?? ""}`.slice(0, 600);
    const far = table.headings.join("\n");
    addBag(this.ofTable, "near", maskedWords(near, terms));
    this.cues = [
      ...Object.entries(TABLE_CUES).flatMap(([cue, pattern]) =>
        pattern.test(near) ? cue : pattern.test(far) ? `far-${cue}` : [],
      ),
      `about-${measureOf(findMetric(near) ?? "")}`,
    ];
  }

  describe(header: Header): Features {
    const features = wordFeatures(header, this.terms);
    const role = this.roles.get(header);
    const evidence = new Map([
      ...this.shape(header),
      ...this.group(header),
      ...this.arithmetic(header),
      ...this.elsewhere(header),
      ...this.cues.map((cue) => [`cue:${cue}`, 1] as const),
      ["any", 1],
    ]);
    // The same evidence weighs differently for a row, a column and a heading, and for a name and a metric.
    const nameLike = role === "none" || role === "place" || role === "revenue" || role?.startsWith("named");
    for (const [name, value] of evidence) {
      if (value === 0) continue;
      features.set(`${header.axis}/${name}`, value).set(`${nameLike ? "name" : "term"}/${name}`, value);
    }
    for (const [name, value] of this.ofTable) features.set(name, value);
    if (header.parent) addBag(features, "parent", maskedWords(header.parent.label, this.terms));
    return features.set(`role:${role}`, 1).set(`${header.axis}/role:${role}`, 1);
  }

  private roleShares(prefix: string, headers: readonly Header[]): FeatureMap {
    const shares: FeatureMap = new Map();
    for (const header of headers) {
      const role = this.roles.get(header);
      const name = `${prefix}-share:${role}`;
      shares.set(name, (shares.get(name) ?? 0) + 1 / headers.length).set(`${prefix}-has:${role}`, 0.5);
    }
    return shares;
  }

  private shape(header: Header): FeatureMap {
    const { label, name, parent, children } = header;
    const words = wordsOf(name);
    const later = name
      .split(" ")
      .slice(1)
      .filter((word) => word.length > 3);
    const features = this.roleShares("child", children);
    features.set(`parent-role:${parent ? this.roles.get(parent) : "absent"}`, 1);
    for (let above = parent; above; above = above.parent) features.set(`under:${above.measure}`, 1);
    return features
      .set("leaf", Number(children.length === 0))
      .set(
        "capitalised",
        share(later, (word) => /^[A-Z][a-z]/.test(word)),
      )
      .set(
        "lower-case",
        share(later, (word) => /^[a-z]/.test(word)),
      )
      .set("digits", Number(/\d/.test(label)))
      .set("place", Number(namesPlace(name)))
      .set("starts-total", Number(/^total\b/i.test(label)))
      .set("says-other", Number(/\bother\b/i.test(label)))
      .set("says-segment", Number(/.\bsegment$/i.test(name)))
      .set("own-words", Math.min(1, Math.max(0, ...words.map(this.terms.weight)) / 15));
  }

  /** What its siblings are, and what the other axis holds. */
  private group({ siblings, axis }: Header): FeatureMap {
    let features = this.ofGroups.get(siblings);
    if (features) return features;
    const across = this.financial.headers.filter((other) => other.axis !== axis && other.axis !== "heading");
    features = new Map([...this.roleShares("sibling", siblings), ...this.roleShares("across", across)]);
    features.set(`siblings:${Math.min(5, Math.floor(Math.log2(siblings.length)))}`, 1);
    features.set("nothing-across", Number(across.length === 0));
    this.ofGroups.set(siblings, features);
    return features;
  }

  /** Whether its amounts add up to something, and to what. */
  private arithmetic({ axis, cells: allCells }: Header): FeatureMap {
    const { sums, headersOf } = this.financial;
    const { headlineValues } = this.context;
    const features: FeatureMap = new Map();
    const cells = allCells.slice(0, SAMPLED_CELLS);
    const count = (name: string): unknown => features.set(name, (features.get(name) ?? 0) + 1 / cells.length);
    for (const cell of cells) {
      if (cell.printed < 0) count("negative");
      if (cell.months === null) count("balance");
      if (this.sumCells.has(cell)) count("is-sum");
      count(`value-is:${headlineValues.get(cell.value ?? 0)}`);
      if (axis === "heading") continue;
      const found = new Set<string>();
      let total = sums[axis].get(cell);
      for (let level = 0; total && level < 3; level++, total = sums[axis].get(total)) {
        const label = headersOf.get(total)?.findLast((header) => header.axis === axis);
        found.add(`${level === 0 ? "sums-to" : "reaches"}:${label && this.roles.get(label)}`);
        found.add(`sums-to-value:${headlineValues.get(total.value ?? 0)}`);
      }
      for (const name of found) count(name);
    }
    return features;
  }

  private elsewhere({ key }: Header): FeatureMap {
    const { calledSegment, nearSegment, withRevenue, headings } = this.context;
    const often = (counts: Map<string, number>): number => Math.min(1, Math.log1p(counts.get(key) ?? 0) / 2);
    return new Map([
      ["called-segment", often(calledSegment)],
      ["near-segment", often(nearSegment)],
      ["with-revenue", often(withRevenue)],
      ["is-heading", Number(key !== "" && headings.has(key))],
    ]);
  }
}

/** Each header's words, with the table's structure and the filing's text as further evidence. */
export function describeHeaders(
  tables: readonly FinancialTable[],
  context: FilingContext,
  terms: CompanyTerms,
): Map<Header, Features> {
  const described = new Map<Header, Features>();
  for (const table of tables) {
    const describer = new TableDescriber(table, context, terms);
    for (const header of table.headers) described.set(header, describer.describe(header));
  }
  return described;
}
