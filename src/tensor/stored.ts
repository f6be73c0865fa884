export type StoredType = "float32" | "float16" | "bfloat16" | "int8";

/** A tensor that lies in a file, little-endian. The runtime can map it into memory without reading it. */
export interface StoredTensor {
  shape: number[];
  type: StoredType;
  /** With symbolic links resolved, because the runtime refuses them. */
  path: string;
  /** Of the first element, in bytes. In many files on the hub it is odd, which x64 and Arm64 both allow. */
  offset: number;
  /** In elements. Set only where the layout is not row-major, as in some PyTorch files. */
  strides?: number[];
}

export const BYTES_PER_ELEMENT: Record<StoredType, number> = { float32: 4, float16: 2, bfloat16: 2, int8: 1 };
