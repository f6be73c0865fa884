import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";

export interface Bytes {
  /** The first bytes, which tell the format and the encoding. */
  head: Buffer;
  /** All of them, from the start. */
  pieces: AsyncGenerator<Buffer>;
}

const PIECE_BYTES = 1 << 18;
const HEAD_BYTES = 1 << 14;

/** The file is opened only once, because it may be a pipe. */
async function peeked(source: AsyncIterableIterator<Buffer>): Promise<Bytes> {
  let head = Buffer.alloc(0);
  while (head.length < HEAD_BYTES) {
    const { done, value } = await source.next();
    if (done) break;
    head = Buffer.concat([head, value]);
  }
  async function* pieces(): AsyncGenerator<Buffer> {
    yield head;
    yield* source;
  }
  return { head, pieces: pieces() };
}

/** What `read` makes of a file's bytes, unzipped. The file is closed when the caller stops. */
export async function* fromFile<Item>(path: string, read: (bytes: Bytes) => AsyncIterable<Item>): AsyncGenerator<Item> {
  const file = createReadStream(path, { highWaterMark: PIECE_BYTES });
  const gunzip = createGunzip({ chunkSize: PIECE_BYTES });
  try {
    const bytes = await peeked(file[Symbol.asyncIterator]());
    const isZipped = bytes.head[0] === 0x1f && bytes.head[1] === 0x8b;
    // A failure reaches the reader through the iterator.
    yield* read(isZipped ? await peeked(pipeline(bytes.pieces, gunzip, () => {})[Symbol.asyncIterator]()) : bytes);
  } finally {
    gunzip.destroy();
    file.destroy();
  }
}
