import { ByteWriter, ParquetWriter, type SchemaElement } from "hyparquet-writer";
import type { Embedding } from "../../embed/embedder.js";
import { writeAtomically } from "../../models/atomic-write.js";

export interface EmbeddedText extends Embedding {
  file: string;
  id?: string;
  item?: string | null;
  cik?: string | null;
  accession?: string | null;
  publicAt?: string | null;
}

const TEXT_COLUMNS = ["file", "id", "item", "cik", "accession", "publicAt"] as const;
const NUMBER_COLUMNS = ["chunk", "start", "end"] as const;
const ROWS_PER_GROUP = 4096;

const SCHEMA: SchemaElement[] = [
  { name: "root", num_children: TEXT_COLUMNS.length + NUMBER_COLUMNS.length + 1 },
  ...TEXT_COLUMNS.map(
    (name): SchemaElement => ({ name, type: "BYTE_ARRAY", converted_type: "UTF8", repetition_type: "OPTIONAL" }),
  ),
  ...NUMBER_COLUMNS.map((name): SchemaElement => ({ name, type: "INT32", repetition_type: "REQUIRED" })),
  { name: "vector", converted_type: "LIST", repetition_type: "REQUIRED", num_children: 1 },
  { name: "list", repetition_type: "REPEATED", num_children: 1 },
  { name: "element", type: "FLOAT", repetition_type: "REQUIRED" },
];

async function* encode(texts: AsyncIterable<EmbeddedText>, metadata: object): AsyncGenerator<Uint8Array> {
  const bytes = new ByteWriter();
  const kvMetadata = [{ key: "tenkay", value: JSON.stringify(metadata) }];
  const writer = new ParquetWriter({ writer: bytes, schema: SCHEMA, kvMetadata, statistics: false });
  let isEmpty = true;
  let rows: Record<string, unknown>[] = [];

  async function writeGroup(): Promise<void> {
    const columnData = [...TEXT_COLUMNS, ...NUMBER_COLUMNS, "vector"].map((name) => ({
      name,
      data: rows.map((row) => row[name] ?? null),
    }));
    await writer.write({ columnData, rowGroupSize: rows.length });
    rows = [];
  }

  for await (const { chunks, ...fields } of texts) {
    isEmpty = false;
    for (const [chunk, { span, vector }] of chunks.entries())
      rows.push({ ...fields, chunk, start: span[0], end: span[1], vector: [...vector] });
    if (rows.length < ROWS_PER_GROUP) continue;
    await writeGroup();
    yield bytes.getBytes();
    // The writer's `offset` goes on counting, so what has been saved can be dropped.
    bytes.index = 0;
  }
  if (isEmpty) throw new Error("no input was read, so no Parquet file is written");
  if (rows.length > 0) await writeGroup();
  await writer.finish();
  yield bytes.getBytes();
}

/** One row for each chunk. */
export const writeParquet = (path: string, texts: AsyncIterable<EmbeddedText>, metadata: object): Promise<void> =>
  writeAtomically(path, encode(texts, metadata));
