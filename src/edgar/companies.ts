import { z } from "zod";
import type { IsoDate } from "../document/types.js";
import type { EdgarClient } from "./client.js";
import { EdgarError } from "./errors.js";
import { ACCESSION, type Listed, paddedCik } from "./listing.js";

export interface Profile {
  cik: string;
  name: string;
  tickers: string[];
  sic: string | null;
  industry: string | null;
}

const Tickers = z.record(z.string(), z.object({ cik_str: z.number(), ticker: z.string() }));

/** Parallel arrays. */
const Columns = z.object({
  accessionNumber: z.array(z.string().regex(new RegExp(`^${ACCESSION.source}$`))),
  filingDate: z.array(z.string()),
  form: z.array(z.string()),
  items: z.array(z.string().nullable()).default([]),
});

const Submissions = z.object({
  name: z.string(),
  tickers: z.array(z.string().nullable()).default([]),
  sic: z.string().nullish(),
  sicDescription: z.string().nullish(),
  filings: z.object({
    recent: Columns,
    files: z.array(z.object({ name: z.string().regex(/^[\w-]+\.json$/), filingTo: z.string() })).default([]),
  }),
});

export function jsonAs<Content>(schema: z.ZodType<Content>): (body: Uint8Array) => Content {
  return (body) => {
    const { data } = schema.safeParse(JSON.parse(new TextDecoder().decode(body)));
    if (data === undefined) throw new Error("its JSON is not laid out as expected");
    return data;
  };
}

/** The SEC writes a share class with a hyphen, as in BRK-B. */
export const tickerName = (text: string): string => text.trim().toUpperCase().replace(/[./ ]/g, "-");

/** Each ticker's CIK. */
export async function fetchTickers(client: EdgarClient): Promise<Map<string, string>> {
  const listed = await client.get("www", "/files/company_tickers.json", jsonAs(Tickers));
  return new Map(Object.values(listed).map(({ ticker, cik_str }) => [tickerName(ticker), paddedCik(cik_str)]));
}

/** A company and its filings since a day, newest first. */
export async function fetchCompany(
  client: EdgarClient,
  cik: string,
  since: IsoDate,
): Promise<{ profile: Profile; filings: Listed[] }> {
  const { name, tickers, sic, sicDescription, filings } = await client
    .get("data", `/submissions/CIK${cik}.json`, jsonAs(Submissions))
    .catch((error: unknown) => {
      const isUnknown = error instanceof EdgarError && error.code === "missing";
      throw isUnknown
        ? new EdgarError("missing", `EDGAR has no company with the CIK ${Number(cik)}; check the number`)
        : error;
    });
  const pages = [filings.recent];
  for (const older of filings.files) {
    if (older.filingTo >= since) pages.push(await client.get("data", `/submissions/${older.name}`, jsonAs(Columns)));
  }
  const all = pages.flatMap(({ accessionNumber, filingDate, form, items }) =>
    accessionNumber.map((accession, row) => ({
      cik,
      accession,
      form: form[row] ?? "",
      filed: filingDate[row] ?? "",
      items: items[row]?.split(",").filter(Boolean) ?? [],
    })),
  );
  return {
    profile: {
      cik,
      name,
      tickers: tickers.filter((ticker) => ticker !== null),
      sic: sic || null,
      industry: sicDescription || null,
    },
    filings: all.filter(({ filed }) => filed >= since),
  };
}
