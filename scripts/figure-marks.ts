// Marks the figures read from a filing without its tags against those tags, as the corpus's scorer does.
import type { Fact } from "../src/document/types.js";
import type { Figure } from "../src/segments/types.js";
import { hasOtherDimensions, taggedSegments } from "../src/segments/xbrl/tags.js";
import type { Table, TableCell } from "../src/tables/types.js";

export interface Mark {
  measure: "recall" | "precision";
  isRight: boolean;
  /** As read with its tag. */
  cell: TableCell;
}

const HEADLINE_CONCEPT = /:(?:Revenues|RevenueFromContractWithCustomer\w+Tax|OperatingIncomeLoss)$/;
const WEEK = 7 * 24 * 3600 * 1000;

export const isOfSegment = ({ kind }: Figure): boolean => kind !== "total" && kind !== "reconciling";

function agrees(figure: Figure, fact: Fact, { months }: TableCell): boolean {
  return (
    Math.abs(Math.abs(figure.value) - Math.abs(fact.value)) <= 1e-9 * Math.abs(fact.value) &&
    Math.abs(Date.parse(figure.periodEnd ?? "") - Date.parse(fact.end)) <= WEEK &&
    (months === null || months === figure.months)
  );
}

/** Recall is of segments' revenue and operating income. Precision is of every figure whose number is tagged. */
export function markFigures(tagged: readonly Table[], figures: readonly Figure[]): Mark[] {
  const found = new Map(figures.filter(isOfSegment).map((figure) => [figure.span[0], figure]));
  const marks: Mark[] = [];
  for (const cell of tagged.flatMap(({ cells }) => cells)) {
    const { fact, printed, span } = cell;
    if (!fact?.currency || printed === 0) continue;
    const figure = found.get(span[0]);
    const bySegment = taggedSegments(fact).length > 0;
    if (bySegment && !hasOtherDimensions(fact) && HEADLINE_CONCEPT.test(fact.concept))
      marks.push({ measure: "recall", isRight: figure !== undefined && agrees(figure, fact, cell), cell });
    if (figure) marks.push({ measure: "precision", isRight: bySegment, cell });
  }
  return marks;
}
