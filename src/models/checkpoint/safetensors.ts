import { z } from "zod";
import { elementCount } from "../../tensor/shapes.js";
import { BYTES_PER_ELEMENT, type StoredTensor, type StoredType } from "../../tensor/stored.js";
import { writeAtomically } from "../atomic-write.js";
import { ModelError } from "../errors.js";
import { damaged, ModelFile, parseJson } from "./files.js";

export interface Safetensors {
  tensors: Map<string, StoredTensor>;
  metadata: Record<string, string>;
}

export interface TensorToWrite {
  name: string;
  shape: readonly number[];
  type: "float32" | "int8";
  /** Called once, when the tensor's turn comes. */
  data: () => Float32Array | Int8Array;
}

/** A file is the header's length in eight bytes, the header in JSON, then the data. */
const LENGTH_BYTES = 8;
const MAX_HEADER_BYTES = 16 * 2 ** 20;

const DTYPES: Record<StoredType, string> = { float32: "F32", float16: "F16", bfloat16: "BF16", int8: "I8" };
const STORED_TYPES = new Map(Object.entries(DTYPES).map(([type, dtype]) => [dtype, type as StoredType]));
const SKIPPED_DTYPE = /^(?:BOOL|U8|[IU](?:16|32|64))$/;

const count = z.int().nonnegative();
const headerSchema = z
  .object({ __metadata__: z.record(z.string(), z.string()).nullish() })
  .catchall(
    z.object({ dtype: z.string().regex(/^\w{1,20}$/), shape: z.array(count), data_offsets: z.tuple([count, count]) }),
  );

/** Reads only the header. Integer buffers, such as `position_ids`, are left out. */
export function readSafetensors(path: string): Safetensors {
  const file = new ModelFile(path);
  const headerBytes = Number(file.read(0, LENGTH_BYTES).readBigUInt64LE());
  if (headerBytes > MAX_HEADER_BYTES) throw damaged(path, "it does not begin with a safetensors header");
  const { __metadata__, ...entries } = parseJson(path, file.read(LENGTH_BYTES, headerBytes).toString(), headerSchema);
  const dataStart = LENGTH_BYTES + headerBytes;

  const tensors = new Map<string, StoredTensor>();
  for (const [name, { dtype, shape, data_offsets }] of Object.entries(entries)) {
    const [start, end] = data_offsets;
    file.checkHolds(dataStart + end);
    if (SKIPPED_DTYPE.test(dtype)) continue;
    const type = STORED_TYPES.get(dtype);
    if (!type) throw new ModelError("unsupported", `${path} holds ${dtype} weights; save the model in float32`);
    if (end - start !== elementCount(shape) * BYTES_PER_ELEMENT[type])
      throw damaged(path, `the size of ${name} does not fit its shape`);
    tensors.set(name, { shape, type, path: file.realPath, offset: dataStart + start });
  }
  return { tensors, metadata: __metadata__ ?? {} };
}

function byteLength({ shape, type }: TensorToWrite): number {
  return elementCount(shape) * BYTES_PER_ELEMENT[type];
}

function encodeHeader(entries: readonly TensorToWrite[], metadata: Record<string, string>): Buffer {
  const header = new Map<string, unknown>([["__metadata__", { format: "pt", ...metadata }]]);
  let end = 0;
  for (const entry of entries) {
    if (header.has(entry.name)) throw new RangeError(`two tensors are named ${entry.name}`);
    const start = end;
    end += byteLength(entry);
    header.set(entry.name, { dtype: DTYPES[entry.type], shape: entry.shape, data_offsets: [start, end] });
  }
  const json = JSON.stringify(Object.fromEntries(header));
  const paddedBytes = Math.ceil(Buffer.byteLength(json) / 8) * 8;
  const bytes = Buffer.alloc(LENGTH_BYTES + paddedBytes, " ");
  bytes.writeBigUInt64LE(BigInt(paddedBytes));
  bytes.write(json, LENGTH_BYTES);
  return bytes;
}

function* encodeFile(entries: readonly TensorToWrite[], metadata: Record<string, string>): Generator<Uint8Array> {
  yield encodeHeader(entries, metadata);
  for (const entry of entries) {
    const data = entry.data();
    if (data.length !== elementCount(entry.shape) || data.byteLength !== byteLength(entry))
      throw new RangeError(`the data of ${entry.name} is not ${entry.type} of shape [${entry.shape}]`);
    yield new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  }
}

/** Writes the float32 tensors in the order given, then the int8 ones: the format allows no gaps for alignment. */
export async function writeSafetensors(
  path: string,
  entries: readonly TensorToWrite[],
  metadata: Record<string, string> = {},
): Promise<void> {
  const widestFirst = entries.toSorted((a, b) => BYTES_PER_ELEMENT[b.type] - BYTES_PER_ELEMENT[a.type]);
  await writeAtomically(path, encodeFile(widestFirst, metadata));
}
