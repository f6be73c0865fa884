import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { readBytes } from "../../document/bytes.js";
import { listInputs } from "../../document/folders.js";
import type { Cover } from "../../document/types.js";
import { fetchSubmission } from "../../edgar/archives.js";
import type { EdgarClient } from "../../edgar/client.js";
import { isOfForms, type Listed } from "../../edgar/listing.js";
import { cikIn } from "../companies/find.js";
import type { Scope } from "../companies/follow.js";
import { WorkspaceError } from "../errors.js";
import type { Candidate } from "./pipeline.js";

export type Target = { kind: "path" | "accession" | "cik" | "ticker"; value: string };

/** A file that is known by another name than its path, as an upload is. */
export interface NamedFile {
  name: string;
  path: string;
}

const TICKER = /^[a-z]{1,6}(?:[.-](?!gz$|nc$)[a-z]{1,2})?$/i;
const USUAL_SUBMISSION_BYTES = 5_000_000;

/** What is on the disk wins, and what is nothing else is a missing file. With `edgarOnly`, the disk is not looked at. */
export function targetOf(text: string, edgarOnly = false): Target {
  const [accession, cik] = [/^(\d{10})-?(\d\d)-?(\d{6})$/.exec(text)?.slice(1).join("-"), cikIn(text)];
  if (!edgarOnly && existsSync(text)) return { kind: "path", value: text };
  if (accession) return { kind: "accession", value: accession };
  if (cik) return { kind: "cik", value: cik };
  if (TICKER.test(text)) return { kind: "ticker", value: text };
  if (edgarOnly)
    throw new WorkspaceError("input", "give a ticker, a CIK or an accession number; to add a file, upload it");
  return { kind: "path", value: text };
}

export function fileCandidates(path: string, { forms, since, encoding }: Scope & { encoding?: string }): Candidate[] {
  // A bare exhibit has no form of its own, and is most often a release.
  const formOf = ({ form }: Cover): string => (form === null || form.startsWith("EX-99") ? "8-K" : form);
  const keeps = (cover: Cover): boolean =>
    (!forms || isOfForms(formOf(cover), forms)) && (!since || (cover.filed ?? since) >= since);
  return listInputs([path]).map(({ file, bytes }) => ({
    origin: file,
    path: resolve(file),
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
