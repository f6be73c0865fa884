import { groupBy } from "../collections.js";
import type { Features } from "../learn/logistic.js";
import type { FinancialTable, Header } from "./headers.js";

type Scores = ReadonlyMap<Header, number>;

/** Sums up a group once, so that each member can ask about the others in constant time. */
class Peers {
  private readonly sum: number = 0;
  private readonly best: number = 0;
  private readonly secondBest: number = 0;

  constructor(private readonly scores: readonly number[]) {
    for (const score of scores) this.sum += score;
    [this.best = 0, this.secondBest = 0] = scores.toSorted((a, b) => b - a);
  }

  get highest(): number {
    return this.best;
  }

  highestBesides(own: number): number {
    return own === this.best ? this.secondBest : this.best;
  }

  meanBesides(own: number): number {
    return this.scores.length > 1 ? (this.sum - own) / (this.scores.length - 1) : 0;
  }
}

function highest(scores: Iterable<number>): number {
  let best = 0;
  for (const score of scores) best = Math.max(best, score);
  return best;
}

/**
 * Evidence for the second pass: how the first judged a header's siblings, its table, and the same name in other tables.
 * A name that is plainly a segment in one table is thereby recognised in a table that gives no clue.
 */
export function neighbourFeatures(tables: readonly FinancialTable[], firstPass: Scores): Map<Header, Features> {
  const scoreOf = (header: Header | null | undefined): number => (header ? (firstPass.get(header) ?? 0) : 0);
  const namesByTable = tables.map(({ headers }) => {
    const groups = groupBy(headers, (header) => header.key);
    return new Map(Array.from(groups, ([key, group]) => [key, highest(group.map(scoreOf))]));
  });
  const uses = groupBy(
    namesByTable.flatMap((names) => [...names]),
    ([key]) => key,
  );
  const nameElsewhere = new Map(Array.from(uses, ([key, group]) => [key, new Peers(group.map(([, score]) => score))]));

  const described = new Map<Header, Features>();
  tables.forEach(({ headers }, tableIndex) => {
    const inThisTable = (key: string): number => namesByTable[tableIndex]?.get(key) ?? 0;
    const elsewhere = ({ key }: Header): number =>
      (key && nameElsewhere.get(key)?.highestBesides(inThisTable(key))) || 0;
    const byAxis = Array.from(
      groupBy(headers, (header) => header.axis),
      ([axis, group]) => [axis, highest(group.map(scoreOf))] as const,
    );
    for (const siblings of new Set(headers.map((header) => header.siblings))) {
      const here = new Peers(siblings.map(scoreOf));
      const known = new Peers(siblings.map(elsewhere));
      siblings.forEach((header, index) => {
        const own = scoreOf(header);
        const evidence: Record<string, number> = {
          "name-best": elsewhere(header),
          "name-mean": (header.key && nameElsewhere.get(header.key)?.meanBesides(inThisTable(header.key))) || 0,
          "siblings-best": here.highestBesides(own),
          "siblings-mean": here.meanBesides(own),
          "siblings-known": known.meanBesides(elsewhere(header)),
          "name-and-siblings-known": elsewhere(header) * known.highestBesides(elsewhere(header)),
          before: scoreOf(siblings[index - 1]),
          after: scoreOf(siblings[index + 1]),
          parent: scoreOf(header.parent),
          "children-best": highest(header.children.map(scoreOf)),
          "other-axes": highest(byAxis.map(([axis, score]) => (axis === header.axis ? 0 : score))),
        };
        const features = new Map<string, number>();
        for (const [name, value] of Object.entries(evidence)) {
          features.set(`pass/${name}`, 2 * value).set(`pass/${header.axis}/${name}`, 2 * value);
        }
        described.set(header, features);
      });
    }
  });
  return described;
}
