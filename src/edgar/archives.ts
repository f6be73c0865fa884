import { type EdgarClient, latin1 } from "./client.js";
import { EdgarError } from "./errors.js";
import { fetchQuarter, nextQuarter, type Quarter } from "./indexes.js";
import { archivePath, type Listed, paddedCik } from "./listing.js";

const EDGE_BYTES = 4096;
const FIRST_YEAR = 93;

/** The whole submission, with its header and exhibits. An error page or a part of it is never returned. */
export function fetchSubmission(client: EdgarClient, filing: Pick<Listed, "cik" | "accession">): Promise<Uint8Array> {
  return client.get("www", archivePath(filing), (body) => {
    const head = latin1(body.subarray(0, EDGE_BYTES));
    if (!/<(?:SEC|IMS)-DOCUMENT>/.test(head) || !head.includes(filing.accession))
      throw new Error("it is not that filing");
    if (!/<\/(?:SEC|IMS)-DOCUMENT>/.test(latin1(body.subarray(-EDGE_BYTES)))) throw new Error("it is cut short");
    return body;
  });
}

/** An accession number begins with its submitter's CIK. Where that is an agent's, the indexes give the company's. */
export async function fetchByAccession(client: EdgarClient, accession: string): Promise<Uint8Array> {
  try {
    return await fetchSubmission(client, { cik: paddedCik(accession.slice(0, 10)), accession });
  } catch (error) {
    if (!(error instanceof EdgarError && error.code === "missing")) throw error;
  }
  const digits = Number(accession.slice(11, 13));
  let quarter: Quarter = { year: digits + (digits >= FIRST_YEAR ? 1900 : 2000), quarter: 1 };
  // One sent on the last evening of a year is filed in the next.
  for (let searched = 0; searched < 5; searched++, quarter = nextQuarter(quarter)) {
    const listed = (await fetchQuarter(client, quarter)).find((filing) => filing.accession === accession);
    if (listed) return fetchSubmission(client, listed);
  }
  throw new EdgarError("missing", `EDGAR's indexes have no filing ${accession}; check the number, or add its company`);
}
