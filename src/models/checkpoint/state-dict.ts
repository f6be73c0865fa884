import { z } from "zod";
import { elementCount } from "../../tensor/shapes.js";
import type { StoredTensor, StoredType } from "../../tensor/stored.js";
import { ModelError } from "../errors.js";
import { checkShape, damaged, type ModelFile } from "./files.js";
import { elementSpan, isRowMajor } from "./layout.js";
import { Call, Global, PersistentId } from "./pickle.js";

const MAX_AXES = 8;
const MAX_TENSORS = 50_000;

interface StorageKind {
  elementBytes: number;
  /** Null for integer buffers, such as `position_ids`, which are left out. */
  type: StoredType | null;
}

const STORAGE_KINDS = new Map<string, StorageKind>([
  ["torch.FloatStorage", { elementBytes: 4, type: "float32" }],
  ["torch.HalfStorage", { elementBytes: 2, type: "float16" }],
  ["torch.BFloat16Storage", { elementBytes: 2, type: "bfloat16" }],
  ["torch.CharStorage", { elementBytes: 1, type: "int8" }],
  ["torch.LongStorage", { elementBytes: 8, type: null }],
  ["torch.IntStorage", { elementBytes: 4, type: null }],
  ["torch.ShortStorage", { elementBytes: 2, type: null }],
  ["torch.ByteStorage", { elementBytes: 1, type: null }],
  ["torch.BoolStorage", { elementBytes: 1, type: null }],
]);
const TENSOR = "torch._utils._rebuild_tensor_v2";
const PARAMETER = "torch._utils._rebuild_parameter";

export const ALLOWED_GLOBALS: ReadonlySet<string> = new Set([
  "collections.OrderedDict",
  TENSOR,
  PARAMETER,
  ...STORAGE_KINDS.keys(),
]);

/** A flat run of elements, which several tensors may share. */
export interface Storage extends StorageKind {
  key: string;
  length: number;
}

/** A tensor as the pickle describes it. `first` and `strides` count elements of the storage. */
export interface TensorView {
  storage: Storage;
  first: number;
  shape: number[];
  strides: number[];
}

export interface ByteRange {
  start: number;
  length: number;
}

const count = z.int().nonnegative();
const axes = z.array(count);
const viewSchema = z.tuple([z.instanceof(PersistentId), count, axes, axes]);
/** The last two are the device it was saved from and the length. The legacy container adds a null. */
const storageSchema = z.tuple([
  z.literal("storage"),
  z.instanceof(Global),
  z.string().max(64),
  z.string(),
  count,
  z.null().optional(),
]);

function isShortList(value: unknown): value is unknown[] {
  return Array.isArray(value) && value.length <= MAX_AXES;
}

function viewOf(path: string, name: string, value: unknown): TensorView {
  const tensor = value instanceof Call && value.name === PARAMETER ? value.args[0] : value;
  if (!(tensor instanceof Call && tensor.name === TENSOR))
    throw new ModelError(
      "unsupported",
      `${path} holds ${JSON.stringify(name.slice(0, 80))}, which is not a tensor; save only the model's state_dict, or use save_pretrained`,
    );
  const [reference, first, shape, strides] = tensor.args;
  if (!isShortList(shape) || !isShortList(strides) || shape.length !== strides.length)
    throw damaged(path, `${name} has no usable shape`);
  const [{ id }, ...layout] = checkShape(path, [reference, first, shape, strides], viewSchema);
  const [, { name: className }, key, , length] = checkShape(path, id, storageSchema);
  const kind = STORAGE_KINDS.get(className);
  if (!kind) throw damaged(path, `${name} has no storage`);
  return { storage: { ...kind, key, length }, first: layout[0], shape: layout[1], strides: layout[2] };
}

export function readStateDict(path: string, root: unknown): Map<string, TensorView> {
  if (!(root instanceof Map))
    throw new ModelError("unsupported", `${path} holds no state dict; save the model with save_pretrained`);
  if (root.size > MAX_TENSORS) throw damaged(path, `it lists more than ${MAX_TENSORS} tensors`);
  const views = new Map<string, TensorView>();
  for (const [name, value] of root) {
    if (typeof name !== "string") throw damaged(path, "a tensor's name is not text");
    views.set(name, viewOf(path, name, value));
  }
  return views;
}

/** `ranges` says where in the file each storage lies, by its key. */
export function locateTensors(
  file: ModelFile,
  views: ReadonlyMap<string, TensorView>,
  ranges: ReadonlyMap<string, ByteRange>,
): Map<string, StoredTensor> {
  const tensors = new Map<string, StoredTensor>();
  for (const [name, { storage, first, shape, strides }] of views) {
    const { type, elementBytes, key } = storage;
    const range = ranges.get(key);
    if (!range) throw damaged(file.path, `the data of ${name} is missing`);
    file.checkHolds(range.start + range.length);
    if (!type) continue;
    // With a stride of 0, a few stored bytes could claim any amount of memory.
    const fits =
      (first + elementSpan(shape, strides)) * elementBytes <= range.length && elementCount(shape) <= file.size;
    if (!fits) throw damaged(file.path, `${name} is larger than its data`);
    const tensor = { shape, type, path: file.realPath, offset: range.start + first * elementBytes };
    tensors.set(name, isRowMajor(shape, strides) ? tensor : { ...tensor, strides });
  }
  return tensors;
}
