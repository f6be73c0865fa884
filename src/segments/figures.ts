import { PATH_ARROW } from "../tables/labels.js";
import type { TableCell } from "../tables/types.js";
import type { FinancialTable } from "./layout/headers.js";
import { metricOf } from "./layout/metric.js";
import { nameKey, spellOut } from "./lexicon/words.js";
import type { Owner } from "./owners.js";
import type { Figure, UnscaledFigure } from "./types.js";

function toFigure(
  cell: TableCell,
  owned: ReadonlyMap<TableCell, Owner[]>,
  financial: FinancialTable,
): Figure | UnscaledFigure {
  const owners = owned.get(cell) ?? [];
  const measured = owners.at(-1)?.term ?? cell;
  const { value, printed, currency, periodEnd, months, fiscal, span, fact } = cell;
  // "Europe → Total Europe" is one name.
  const names = new Map(owners.toReversed().map(({ name, header }) => [header?.key ?? nameKey(name), name]));
  const kind = owners.some((owner) => owner.kind === "reconciling") ? "reconciling" : (owners.at(-1) as Owner).kind;
  const naming = (owned.get(measured) ?? []).flatMap(({ header }) => header ?? []);
  const confidence = owners.reduce((highest, owner) => Math.max(highest, owner.confidence), 0);
  return {
    segment: [...names.values()].reverse().join(PATH_ARROW),
    kind,
    metric: metricOf(measured, naming, financial) ?? (fact && spellOut(fact.concept)),
    value,
    printed,
    currency,
    periodEnd,
    months,
    fiscal,
    span,
    confidence: Number(confidence.toFixed(3)),
    evidence: fact ? "xbrl" : "classifier",
    table: { title: financial.table.title, span: financial.table.span },
  };
}

export function tableFigures(
  financial: FinancialTable,
  owned: ReadonlyMap<TableCell, Owner[]>,
): (Figure | UnscaledFigure)[] {
  return Array.from(owned.keys(), (cell) => toFigure(cell, owned, financial));
}
