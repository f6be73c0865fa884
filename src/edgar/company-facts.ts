import { z } from "zod";
import { daysBetween } from "../document/dates.js";
import type { IsoDate } from "../document/types.js";
import type { EdgarClient } from "./client.js";
import { jsonAs } from "./companies.js";
import { paddedCik } from "./listing.js";

const Reported = z.object({
  start: z.iso.date().optional(),
  end: z.iso.date(),
  val: z.number(),
  form: z.string(),
  filed: z.iso.date(),
});

export const CompanyFacts = z.object({
  cik: z.coerce.number().transform(paddedCik),
  /** By taxonomy, concept and unit. */
  facts: z.record(z.string(), z.record(z.string(), z.object({ units: z.record(z.string(), z.array(Reported)) }))),
});

export type CompanyFacts = z.infer<typeof CompanyFacts>;
export type Reported = z.infer<typeof Reported>;

/** Twelve months, or 52 or 53 weeks, with room for a vendor's rounding to the month's end. */
export const isYearLong = (from: IsoDate, to: IsoDate): boolean => Math.abs(daysBetween(from, to) - 365) <= 15;

export function fetchCompanyFacts(client: EdgarClient, cik: string): Promise<CompanyFacts> {
  return client.get("data", `/api/xbrl/companyfacts/CIK${cik}.json`, jsonAs(CompanyFacts));
}

/**
 * A US GAAP concept's balances, or its amounts for whole years, by the period's end, each from the first annual report
 * to give it. `fy` and `frame` are not read: one describes the filing, and the other marks the latest restatement.
 */
export function firstReported({ facts }: CompanyFacts, concept: string, unit: string): Map<IsoDate, Reported> {
  const annual = (facts["us-gaap"]?.[concept]?.units[unit] ?? []).filter(
    ({ form, start, end }) => form.startsWith("10-K") && (start === undefined || isYearLong(start, end)),
  );
  return new Map(annual.sort((a, b) => b.filed.localeCompare(a.filed)).map((fact) => [fact.end, fact]));
}
