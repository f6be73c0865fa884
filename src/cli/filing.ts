import { wasPublicBy } from "../document/as-of.js";
import { readDocument } from "../document/read.js";
import type { Document } from "../document/types.js";

export interface FilingFlags {
  asOf?: string;
  encoding?: string;
}

/** Null for a filing that `--as-of` leaves out. */
export async function openFiling(file: string, { asOf, encoding }: FilingFlags): Promise<Document | null> {
  const document = await readDocument(file, { encoding });
  const isPublic = asOf === undefined || wasPublicBy(document.cover, asOf);
  if (isPublic === null) {
    throw new Error("it does not say when it was filed, so --as-of cannot place it; use the whole submission (.txt)");
  }
  return isPublic ? document : null;
}

export const leftOut = ({ asOf }: FilingFlags): string => `left out: not yet public on ${asOf}`;
