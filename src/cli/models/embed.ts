import { createEmbedder, type Embedder, type EmbedOptions } from "../../embed/embedder.js";
import { onProgress } from "../progress.js";
import { print } from "../streams.js";
import { jsonLine } from "../views/json.js";
import { withPlaces } from "../views/places.js";
import { alignColumns, formatNumber, formatSpan, printable } from "../views/text.js";
import { announce } from "./announce.js";
import type { EmbeddedText } from "./parquet.js";
import { type SourceFlags, sourcesIn } from "./sources.js";

interface Flags extends EmbedOptions, SourceFlags {
  json?: boolean;
  parquet?: string;
}

const VALUES_SHOWN = 4;
/** Enough to give a float32 back exactly. */
const DIGITS = 9;

async function* embedAll(paths: readonly string[], flags: Flags, embedder: Embedder): AsyncGenerator<EmbeddedText> {
  for await (const source of sourcesIn(paths, flags)) {
    const texts = source.kind === "rows" ? source.rows : [{ fields: source.fields, text: source.prose }];
    const embeddings = await embedder.embed(texts.map(({ text }) => text));
    yield* embeddings.map(({ tokens, chunks }, index) => ({
      ...(texts[index] as (typeof texts)[number]).fields,
      tokens,
      chunks: chunks.map(({ span, vector }) => ({
        ...(source.kind === "rows" ? { span } : withPlaces({ span }, source.document)),
        vector,
      })),
    }));
  }
}

function table({ file, id, tokens, chunks }: EmbeddedText): string {
  const rows = chunks.map(({ span, vector }, index) => {
    const first = Array.from(vector.subarray(0, VALUES_SHOWN), (value) => value.toFixed(3).padStart(6));
    return [String(index + 1), formatSpan(span), `${first.join(" ")} … (${vector.length})`];
  });
  const heading = printable(`${file}${id === undefined ? "" : `, row ${id}`}: ${formatNumber(tokens)} tokens`);
  return `${heading}\n${alignColumns([["Chunk", "Source", "Vector"], ...rows], 3)}\n`;
}

export async function embed(paths: string[], flags: Flags): Promise<void> {
  const { parquet, json, asOf } = flags;
  // A forgotten name would otherwise make the first filing the output.
  if (parquet !== undefined && !/\.parquet$/i.test(parquet))
    throw new Error(`${parquet} does not end in .parquet; give a name that does`);
  const embedder = await createEmbedder({ ...flags, onProgress });
  const method = { pooling: embedder.pooling, ...embedder.engine };
  announce(embedder.engine, asOf);
  const embedded = embedAll(paths, flags, embedder);
  if (parquet !== undefined) return (await import("./parquet.js")).writeParquet(parquet, embedded, method);
  for await (const text of embedded) {
    const rounded = (vector: Float32Array): number[] =>
      Array.from(vector, (value) => Number(value.toPrecision(DIGITS)));
    const pieces = json
      ? jsonLine({
          ...text,
          chunks: text.chunks.map((chunk) => ({ ...chunk, vector: rounded(chunk.vector) })),
          ...method,
        })
      : [table(text)];
    for (const piece of pieces) await print(piece);
  }
}
