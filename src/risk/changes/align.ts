import { groupBy } from "../../collections.js";
import { RiskError } from "../errors.js";
import type { RiskFactor, RiskHeading, RiskOutline } from "../outline/types.js";
import type { Slot } from "../scorer.js";
import { isSameText, matchFactors, wordsOf } from "./matching.js";

/** `moved` is the same text under another heading. A factor that is `reworded` may have moved too. */
export type ChangeKind = "unchanged" | "reworded" | "moved" | "new" | "dropped";

export interface FactorChange extends Slot {
  change: ChangeKind;
  /** The title of the heading that it left, if it has moved and that had one. */
  movedFrom: string | null;
  /** From 0 to 1. Null if it is new or dropped. */
  similarity: number | null;
}

export interface HeadingChanges {
  title: string | null;
  factors: FactorChange[];
}

/** Pairs grow with its square. The longest real Items have about 150. */
const MOST_FACTORS = 1000;

export function factorsOf({ headings }: Pick<RiskOutline, "headings">): RiskFactor[] {
  const factors = headings.flatMap((heading) => heading.factors);
  if (factors.length > MOST_FACTORS)
    throw new RiskError("input", `there are ${factors.length} risk factors, and the limit is ${MOST_FACTORS}`);
  return factors;
}

const nameOf = ({ title }: RiskHeading): string => wordsOf(title ?? "").join(" ");

/** The later heading of the same name or, for one that was renamed, the one that most of its factors are under. */
function successorOf(
  earlier: RiskHeading,
  later: readonly RiskHeading[],
  headingNow: ReadonlyMap<RiskFactor, RiskHeading>,
): RiskHeading {
  const heirs = [
    ...groupBy(
      earlier.factors.flatMap((factor) => headingNow.get(factor) ?? []),
      (heading) => heading,
    ),
  ]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([heading]) => heading);
  return [...heirs, ...later].find((heading) => nameOf(heading) === nameOf(earlier)) ?? heirs[0] ?? earlier;
}

/** Each factor of either year once, under the later year's headings. A heading dropped whole comes last. */
export function alignFactors(later: RiskOutline, earlier: RiskOutline): HeadingChanges[] {
  for (const [which, { status }] of Object.entries({ later, earlier })) {
    if (status !== "found")
      throw new RiskError("input", `the ${which} filing has no risk factors to compare (${status})`);
  }
  const matches = matchFactors(factorsOf(later), factorsOf(earlier));
  const headingNow = new Map<RiskFactor, RiskHeading>();
  for (const heading of later.headings) {
    for (const match of heading.factors.flatMap((factor) => matches.get(factor) ?? []))
      headingNow.set(match.before, heading);
  }
  const origins = new Map(
    earlier.headings.flatMap((heading) => {
      const successor = successorOf(heading, later.headings, headingNow);
      return heading.factors.map((factor) => [factor, { title: heading.title, successor }]);
    }),
  );

  function changeOf(now: RiskFactor, heading: RiskHeading): FactorChange {
    const { before = null, similarity = null } = matches.get(now) ?? {};
    const origin = before && origins.get(before);
    // A filer that first sorts its factors into categories has moved none.
    const movedFrom = origin && origin.successor !== heading ? origin.title : null;
    const kept = movedFrom === null ? "unchanged" : "moved";
    const change = before ? (isSameText(now, before) ? kept : "reworded") : "new";
    return { heading: heading.title, now, before, change, movedFrom, similarity };
  }

  const dropped = groupBy(
    [...origins].filter(([factor]) => !headingNow.has(factor)),
    ([, { successor }]) => successor,
  );
  const kept = new Set(later.headings);
  return [...new Set([...kept, ...dropped.keys()])].map((heading) => ({
    title: heading.title,
    factors: [
      ...(kept.has(heading) ? heading.factors.map((factor) => changeOf(factor, heading)) : []),
      ...(dropped.get(heading) ?? []).map(
        ([before]): FactorChange => ({
          heading: heading.title,
          now: null,
          before,
          change: "dropped",
          movedFrom: null,
          similarity: null,
        }),
      ),
    ],
  }));
}
