import type { Fact } from "../../document/types.js";
import { PATH_ARROW } from "../../tables/labels.js";
import { monthsBetween } from "../../tables/periods/resolve-period.js";
import type { Table } from "../../tables/types.js";
import { isReconciling } from "../lexicon/roles.js";
import { spellOut } from "../lexicon/words.js";
import type { NameOfMember } from "../owners.js";
import type { Figure } from "../types.js";
import { hasOtherDimensions, isTaggedReconciling, taggedSegments } from "./tags.js";

/** Tagged segment amounts that stand outside any table, named by their tags. */
export function taggedProseFigures(facts: readonly Fact[], tables: readonly Table[], nameOf: NameOfMember): Figure[] {
  const inTables = new Set(tables.flatMap(({ cells }) => cells.map((cell) => cell.fact)));
  return facts.flatMap((fact): Figure | [] => {
    const segments = taggedSegments(fact);
    const last = segments.at(-1);
    if (!last || fact.unit !== fact.currency || inTables.has(fact) || hasOtherDimensions(fact)) return [];
    const months = fact.start === null ? null : monthsBetween(fact.start, fact.end);
    // An amount for a day or for several years is an event or a plan, not a period's result.
    if (fact.start !== null && months === null) return [];
    const names = segments.map(({ member }) => nameOf(member));
    return {
      segment: names.join(PATH_ARROW),
      kind: isTaggedReconciling(fact) || names.some(isReconciling) ? "reconciling" : last.kind,
      metric: spellOut(fact.concept),
      value: fact.value,
      printed: Number((fact.value / 10 ** fact.scale).toPrecision(15)),
      currency: fact.currency,
      periodEnd: fact.end,
      months,
      fiscal: null,
      span: fact.span,
      confidence: 1,
      evidence: "xbrl",
      table: null,
    };
  });
}
