import { elementCount } from "../../tensor/shapes.js";
import { BYTES_PER_ELEMENT, type StoredTensor, type StoredType } from "../../tensor/stored.js";
import { readInto } from "./files.js";
import { elementSpan } from "./layout.js";

let everyHalf: Float32Array | undefined;

/** IEEE 754 binary16: a sign, five bits of exponent and ten of fraction. */
function halfValue(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 0x1f;
  const fraction = (bits & 0x3ff) / 1024;
  if (exponent === 0x1f) return fraction === 0 ? sign * Number.POSITIVE_INFINITY : Number.NaN;
  return exponent === 0 ? sign * fraction * 2 ** -14 : sign * (1 + fraction) * 2 ** (exponent - 15);
}

function widenHalves(buffer: ArrayBuffer): Float32Array {
  everyHalf ??= Float32Array.from({ length: 2 ** 16 }, (_, bits) => halfValue(bits));
  const table = everyHalf;
  const halves = new Uint16Array(buffer);
  const floats = new Float32Array(halves.length);
  for (let i = 0; i < halves.length; i++) floats[i] = table[halves[i] as number] as number;
  return floats;
}

/** A bfloat16 is the upper half of a float32. */
function widenBfloats(buffer: ArrayBuffer): Float32Array {
  const halves = new Uint16Array(buffer);
  const words = new Uint32Array(halves.length);
  for (let i = 0; i < halves.length; i++) words[i] = (halves[i] as number) << 16;
  return new Float32Array(words.buffer);
}

const TO_FLOATS: Record<StoredType, (buffer: ArrayBuffer) => Float32Array> = {
  float32: (buffer) => new Float32Array(buffer),
  float16: widenHalves,
  bfloat16: widenBfloats,
  int8: (buffer) => new Float32Array(new Int8Array(buffer)),
};

function toRowMajor(stored: Float32Array, shape: readonly number[], strides: readonly number[]): Float32Array {
  const floats = new Float32Array(elementCount(shape));
  let filled = 0;
  const copyAxis = (axis: number, start: number): void => {
    const size = shape[axis] ?? 1;
    const stride = strides[axis] ?? 0;
    if (axis < shape.length - 1) for (let i = 0; i < size; i++) copyAxis(axis + 1, start + i * stride);
    else for (let i = 0; i < size; i++) floats[filled++] = stored[start + i * stride] as number;
  };
  if (floats.length > 0) copyAxis(0, 0);
  return floats;
}

/** The values in row-major order, on a buffer of their own. */
export function readFloats({ shape, type, path, offset, strides }: StoredTensor): Float32Array {
  const count = strides ? elementSpan(shape, strides) : elementCount(shape);
  const bytes = new Uint8Array(count * BYTES_PER_ELEMENT[type]);
  readInto(path, offset, bytes);
  const stored = TO_FLOATS[type](bytes.buffer);
  return strides ? toRowMajor(stored, shape, strides) : stored;
}
