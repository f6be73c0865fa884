import { groupBy } from "../../collections.js";
import { compareText } from "../../segments/series/timeline.js";
import type { FilingRow, FollowedRow } from "../database/schema.js";

export interface Company {
  /** Its CIK or, where no filing gives one, `ticker:` or `name:` and that. `unknown` holds the filings that name none. */
  id: string;
  cik: string | null;
  name: string | null;
  tickers: string[];
  sic: string | null;
  followed: boolean;
  /** Ids, oldest first. */
  filings: string[];
  /** Every id that it has had, or would have with fewer filings. Corrections may be under any. */
  aliases: string[];
}

export type Owner = Pick<FilingRow, "id" | "cik" | "ticker" | "name" | "name_key" | "sic"> & { moment: string };

export interface Clues {
  filings: Owner[];
  followed: FollowedRow[];
  tickers: { ticker: string; cik: string }[];
}

export const UNKNOWN = "unknown";
const LEGAL_ENDING = /(?: (?:and )?(?:inc|incorporated|corp|corporation|co|company|ltd|limited|plc|llc|lp|l p))+$/;

/** The same for "APPLE INC /CA/" and "Apple Inc." */
export function companyKey(name: string): string {
  const words =
    name
      .toLowerCase()
      .replace(/\/\w{2,3}\/?$/, "")
      .match(/[\p{L}\d]+/gu) ?? [];
  return words.join(" ").replace(/^the /, "").replace(LEGAL_ENDING, "");
}

function aliasesOf({ ticker, name_key }: Partial<Owner>): string[] {
  return [ticker && `ticker:${ticker}`, name_key && `name:${name_key}`].filter((alias): alias is string =>
    Boolean(alias),
  );
}

/** A filing that gives no CIK, such as a bare exhibit, joins the one company that has its ticker or its name. */
export function groupCompanies({ filings, followed, tickers }: Clues): Company[] {
  const claims = [...filings, ...followed, ...tickers].flatMap((row) =>
    row.cik ? aliasesOf(row).map((alias) => ({ alias, cik: row.cik as string })) : [],
  );
  const owners = new Map(
    [...groupBy(claims, ({ alias }) => alias)].flatMap(([alias, [first, ...rest]]) =>
      rest.every(({ cik }) => cik === first.cik) ? [[alias, first.cik]] : [],
    ),
  );
  const idOf = (filing: Owner): string =>
    filing.cik ??
    aliasesOf(filing)
      .map((alias) => owners.get(alias))
      .find(Boolean) ??
    aliasesOf(filing)[0] ??
    UNKNOWN;
  const members = groupBy(
    filings.toSorted((a, b) => compareText(a.moment + a.id, b.moment + b.id)),
    idOf,
  );
  const profiles = new Map(followed.map((row) => [row.cik, row]));
  const listed = groupBy(tickers, ({ cik }) => cik);
  const owned = groupBy(owners, ([, cik]) => cik);

  return [...new Set([...members.keys(), ...profiles.keys()])].map((id): Company => {
    const [own = [], profile] = [members.get(id), profiles.get(id)];
    const latest = (field: "name" | "sic"): string | null =>
      profile?.[field] ?? own.findLast((filing) => filing[field])?.[field] ?? null;
    return {
      id,
      cik: /^\d+$/.test(id) ? id : null,
      name: latest("name"),
      tickers: [...new Set([...(listed.get(id) ?? []), ...own.toReversed()].flatMap(({ ticker }) => ticker ?? []))],
      sic: latest("sic"),
      followed: profile !== undefined,
      filings: own.map((filing) => filing.id),
      aliases: [id, ...(owned.get(id) ?? []).map(([alias]) => alias)],
    };
  });
}

export const labelOf = ({ tickers, name, id }: Company): string => tickers[0] ?? name ?? id;
