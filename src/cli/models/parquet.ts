import type { Embedding } from "../../embed/embedder.js";
import { writeAtomically } from "../../models/atomic-write.js";
import { type ParquetType, parquetBytes } from "../../rows/write-parquet.js";

export interface EmbeddedText extends Embedding {
  file: string;
  id?: string;
  item?: string | null;
  cik?: string | null;
  accession?: string | null;
  publicAt?: string | null;
}

const COLUMNS: Record<string, ParquetType> = {
  file: "text",
  id: "text",
  item: "text",
  cik: "text",
  accession: "text",
  publicAt: "text",
  chunk: "integer",
  start: "integer",
  end: "integer",
  vector: "vector",
};

async function* rowsOf(texts: AsyncIterable<EmbeddedText>): AsyncGenerator<object> {
  let isEmpty = true;
  for await (const { chunks, ...fields } of texts) {
    isEmpty = false;
    yield* chunks.map(({ span, vector }, chunk) => ({
      ...fields,
      chunk,
      start: span[0],
      end: span[1],
      vector: [...vector],
    }));
  }
  if (isEmpty) throw new Error("no input was read, so no Parquet file is written");
}

/** One row for each chunk. */
export const writeParquet = (path: string, texts: AsyncIterable<EmbeddedText>, metadata: object): Promise<void> =>
  writeAtomically(path, parquetBytes(COLUMNS, rowsOf(texts), metadata));
