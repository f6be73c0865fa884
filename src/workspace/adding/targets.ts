import { existsSync } from "node:fs";
import { readBytes } from "../../document/bytes.js";
import { listInputs } from "../../document/folders.js";
import type { Cover } from "../../document/types.js";
import { fetchSubmission } from "../../edgar/archives.js";
import type { EdgarClient } from "../../edgar/client.js";
import { isOfForms, type Listed } from "../../edgar/listing.js";
import { cikIn } from "../companies/find.js";
import type { Scope } from "../companies/follow.js";
import type { Candidate } from "./pipeline.js";

export type Target = { kind: "path" | "accession" | "cik" | "ticker"; value: string };

const TICKER = /^[a-z]{1,6}(?:[.-](?!gz$|nc$)[a-z]{1,2})?$/i;
const USUAL_SUBMISSION_BYTES = 5_000_000;

/** What is on the disk wins, and what is nothing else is a missing file. */
export function targetOf(text: string): Target {
  const [accession, cik] = [/^(\d{10})-?(\d\d)-?(\d{6})$/.exec(text)?.slice(1).join("-"), cikIn(text)];
  if (existsSync(text)) return { kind: "path", value: text };
  if (accession) return { kind: "accession", value: accession };
  return cik ? { kind: "cik", value: cik } : { kind: TICKER.test(text) ? "ticker" : "path", value: text };
}

export function fileCandidates(path: string, { forms, since, encoding }: Scope & { encoding?: string }): Candidate[] {
  // A bare exhibit has no form of its own, and is most often a release.
  const formOf = ({ form }: Cover): string => (form === null || form.startsWith("EX-99") ? "8-K" : form);
  const keeps = (cover: Cover): boolean =>
    (!forms || isOfForms(formOf(cover), forms)) && (!since || (cover.filed ?? since) >= since);
  return listInputs([path]).map(({ file, bytes }) => ({
    origin: file,
    encoding,
    bytes,
    keeps,
    fetch: () => readBytes(file),
  }));
}

export function edgarCandidate(accession: string, fetch: () => Promise<Uint8Array>): Candidate {
  return { origin: accession, accession, bytes: USUAL_SUBMISSION_BYTES, fetch };
}

export const listedCandidate = (client: EdgarClient, filing: Listed): Candidate =>
  edgarCandidate(filing.accession, () => fetchSubmission(client, filing));
