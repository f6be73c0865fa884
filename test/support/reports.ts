import type { Report } from "../../src/segments/series/types.js";

type Amounts = Record<string, number>;

let position = 0;

/** One table of one period. A name that begins with "Total" is a total, and "Eliminations" and "Corporate" reconcile. */
export function table(periodEnd: string, months: number, amounts: Amounts, fields = {}) {
  const span = [position++, position];
  return Object.entries(amounts).map(([segment, value]) => ({
    ...{ segment, metric: "Net sales", currency: "USD", periodEnd, months, value, printed: value, fiscal: null },
    kind: /^Total/.test(segment) ? "total" : /^(?:Elim|Corp)/.test(segment) ? "reconciling" : "business",
    ...{ span: [position++, position], confidence: 1, evidence: "classifier", table: { title: null, span }, ...fields },
  }));
}

export const totalled = (amounts: Amounts): Amounts => ({
  ...amounts,
  Total: Object.values(amounts).reduce((sum, value) => sum + value),
});

export function report(form: string, filed: string, ...tables: ReturnType<typeof table>[]): Report {
  return {
    id: `${form} ${filed}`,
    cover: { form, filed, publicAt: null, period: null },
    figures: tables.flat(),
  } as unknown as Report;
}
