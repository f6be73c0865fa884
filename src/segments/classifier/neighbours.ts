import { groupBy } from "../../collections.js";
import type { Features } from "../../learn/logistic.js";
import type { FinancialTable, Header } from "../layout/headers.js";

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

  highestBesides(own: number): number {
    return own === this.best ? this.secondBest : this.best;
  }

  meanBesides(own: number): number {
    return this.scores.length > 1 ? (this.sum - own) / (this.scores.length - 1) : 0;
  }
}

/** The first pass's own verdict and its plain summaries help the trees, but a regression does worse with them. */
export function isForTreesOnly(name: string): boolean {
  return /^pass\/(?:\w+\/)?(?:own|siblings-mean|axis-best)$/.test(name);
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
export function* neighbourFeatures(
  tables: readonly FinancialTable[],
  firstPass: Scores,
): Generator<[Header, Features]> {
  const scoreOf = (header: Header | null | undefined): number => (header ? (firstPass.get(header) ?? 0) : 0);
  const bestBy = <Key>(headers: readonly Header[], keyOf: (header: Header) => Key): Map<Key, number> =>
    new Map(Array.from(groupBy(headers, keyOf), ([key, group]) => [key, highest(group.map(scoreOf))]));
  const views = tables.map(({ headers }) => ({
    headers,
    byName: bestBy(headers, ({ key }) => key),
    byAxis: bestBy(headers, ({ axis }) => axis),
  }));
  const viewOf = new Map(views.flatMap((view) => view.headers.map((header) => [header, view] as const)));
  const uses = groupBy(
    views.flatMap(({ byName }) => [...byName]),
    ([key]) => key,
  );
  const names = new Map(Array.from(uses, ([key, group]) => [key, new Peers(group.map(([, score]) => score))]));
  const inOwnTable = (header: Header): number => viewOf.get(header)?.byName.get(header.key) ?? 0;
  const elsewhere = (header: Header): number => names.get(header.key)?.highestBesides(inOwnTable(header)) ?? 0;

  for (const siblings of groupBy(firstPass.keys(), (header) => header.siblings).values()) {
    const [here, known] = [new Peers(siblings.map(scoreOf)), new Peers(siblings.map(elsewhere))];
    for (const [index, header] of siblings.entries()) {
      const otherAxes = Array.from(viewOf.get(header)?.byAxis ?? [], ([axis, score]) =>
        axis === header.axis ? 0 : score,
      );
      const evidence: Record<string, number> = {
        "name-best": elsewhere(header),
        "name-mean": names.get(header.key)?.meanBesides(inOwnTable(header)) ?? 0,
        "siblings-best": here.highestBesides(scoreOf(header)),
        "siblings-known": known.meanBesides(elsewhere(header)),
        adjacent: Math.max(scoreOf(siblings[index - 1]), scoreOf(siblings[index + 1])),
        parent: scoreOf(header.parent),
        "children-best": highest(header.children.map(scoreOf)),
        "other-axes": highest(otherAxes),
        "siblings-mean": here.meanBesides(scoreOf(header)),
        "axis-best": viewOf.get(header)?.byAxis.get(header.axis) ?? 0,
        own: scoreOf(header),
      };
      const features = new Map<string, number>();
      for (const [name, value] of Object.entries(evidence)) {
        features.set(`pass/${name}`, 2 * value).set(`pass/${header.axis}/${name}`, value);
      }
      yield [header, features];
    }
  }
}
