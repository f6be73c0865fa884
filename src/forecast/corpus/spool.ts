import { appendFileSync } from "node:fs";
import { readInto } from "../../models/checkpoint/files.js";

/** Keeps arrays in a file, so that memory does not grow with them. */
export class Spool {
  private end = 0;

  constructor(private readonly path: string) {}

  /** Gives a function that reads the bytes back. */
  keep({ buffer, byteOffset, byteLength }: ArrayBufferView): () => ArrayBuffer {
    const offset = this.end;
    appendFileSync(this.path, new Uint8Array(buffer, byteOffset, byteLength));
    this.end += byteLength;
    return () => {
      const bytes = new Uint8Array(byteLength);
      readInto(this.path, offset, bytes);
      return bytes.buffer;
    };
  }
}
