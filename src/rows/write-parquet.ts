import { ByteWriter, ParquetWriter, type SchemaElement } from "hyparquet-writer";

export type ParquetType = "text" | "integer" | "number" | "boolean" | "vector";

const ROWS_PER_GROUP = 4096;
const PLAIN_TYPES = { integer: "INT32", number: "DOUBLE", boolean: "BOOLEAN" } as const;

function elementsOf(name: string, type: ParquetType): SchemaElement[] {
  if (type === "text") return [{ name, type: "BYTE_ARRAY", converted_type: "UTF8", repetition_type: "OPTIONAL" }];
  if (type !== "vector") return [{ name, type: PLAIN_TYPES[type], repetition_type: "OPTIONAL" }];
  return [
    { name, converted_type: "LIST", repetition_type: "REQUIRED", num_children: 1 },
    { name: "list", repetition_type: "REPEATED", num_children: 1 },
    { name: "element", type: "FLOAT", repetition_type: "REQUIRED" },
  ];
}

/** A Parquet file, a group of rows at a time. `metadata` is kept as JSON under the key `tenkay`. */
export async function* parquetBytes(
  columns: Record<string, ParquetType>,
  rows: AsyncIterable<object>,
  metadata: object,
): AsyncGenerator<Uint8Array> {
  const names = Object.keys(columns);
  const schema = [
    { name: "root", num_children: names.length },
    ...Object.entries(columns).flatMap(([name, type]) => elementsOf(name, type)),
  ];
  const bytes = new ByteWriter();
  const writer = new ParquetWriter({
    writer: bytes,
    schema,
    kvMetadata: [{ key: "tenkay", value: JSON.stringify(metadata) }],
    statistics: false,
  });
  let group: object[] = [];

  async function writeGroup(): Promise<void> {
    const columnData = names.map((name) => ({ name, data: group.map((row) => Reflect.get(row, name) ?? null) }));
    await writer.write({ columnData, rowGroupSize: group.length });
    group = [];
  }

  for await (const row of rows) {
    if (group.push(row) < ROWS_PER_GROUP) continue;
    await writeGroup();
    yield bytes.getBytes();
    // The writer's `offset` goes on counting, so what has been saved can be dropped.
    bytes.index = 0;
  }
  if (group.length > 0) await writeGroup();
  await writer.finish();
  yield bytes.getBytes();
}
