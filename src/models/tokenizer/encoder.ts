import { type Encoding, Tokenizer as NativeTokenizer } from "tokenizers";
import type { Definition } from "./definition.js";
import type { Tokens } from "./types.js";

/** The native library is several times quicker on many short strings than on one long one, and needs less memory. */
const PIECE_LENGTH = 1000;
const PIECES_PER_CALL = 256;
const SPACE = 32;

interface Piece {
  textIndex: number;
  start: number;
  content: string;
}

/** Leaves out the special tokens, so that no text can spell one, and the post-processor, which `sequence` replaces. */
function forPlainText(definition: Definition): Definition {
  const { added_tokens, model } = definition;
  const specials = new Set(added_tokens.filter((token) => token.special).map((token) => token.content));
  // A Unigram model would still find them among its pieces. No word that reaches it holds a space.
  const vocab = Array.isArray(model.vocab)
    ? model.vocab.map(([piece, score]): [string, number] => [specials.has(piece) ? `${piece} ` : piece, score])
    : model.vocab;
  const ordinary = added_tokens.filter((token) => !token.special);
  return { ...definition, added_tokens: ordinary, post_processor: null, model: { ...model, vocab } };
}

/** Whether cutting a text just before a space between two letters leaves its tokens as they were. */
function canCutBetweenWords({ normalizer, pre_tokenizer, added_tokens }: Definition): boolean {
  if (added_tokens.some((token) => !token.special && (token.rstrip || /\s/.test(token.content)))) return false;
  if (normalizer && normalizer.type !== "BertNormalizer") return false;
  return (
    pre_tokenizer?.type === "BertPreTokenizer" ||
    (pre_tokenizer?.type === "ByteLevel" && pre_tokenizer.use_regex !== false)
  );
}

function cutIntoPieces(text: string, textIndex: number, pieceLength: number): Piece[] {
  const pieces: Piece[] = [];
  const wordGap = /(?<=\w) \w/g;
  for (let start = 0; start < text.length; ) {
    wordGap.lastIndex = Math.min(start + pieceLength, text.length);
    const end = wordGap.exec(text)?.index ?? text.length;
    pieces.push({ textIndex, start, content: text.slice(start, end) });
    start = end;
  }
  return pieces;
}

/** The string position of each code point, which the native library counts in. Null where the two agree. */
function codePointPositions(text: string): number[] | null {
  if (!/[\ud800-\udbff]/.test(text)) return null;
  const positions = [0];
  let position = 0;
  for (const character of text) {
    position += character.length;
    positions.push(position);
  }
  return positions;
}

function emptyTokens(length: number): Tokens {
  return { ids: new Int32Array(length), starts: new Int32Array(length), ends: new Int32Array(length) };
}

function concatenate(parts: readonly Tokens[]): Tokens {
  if (parts.length === 1 && parts[0]) return parts[0];
  const tokens = emptyTokens(parts.reduce((sum, part) => sum + part.ids.length, 0));
  let position = 0;
  for (const part of parts) {
    for (const field of ["ids", "starts", "ends"] as const) tokens[field].set(part[field], position);
    position += part.ids.length;
  }
  return tokens;
}

/** Turns text into tokens through the native library. */
export class Encoder {
  private readonly native: NativeTokenizer;
  private readonly pieceLength: number;
  /** The library numbers added tokens afresh, so leaving out the special ones can shift the others. */
  private readonly shiftedIds = new Map<number | null, number>();

  constructor(definition: Definition) {
    const plain = forPlainText(definition);
    this.native = NativeTokenizer.fromString(JSON.stringify(plain));
    this.pieceLength = canCutBetweenWords(definition) ? PIECE_LENGTH : Number.POSITIVE_INFINITY;
    for (const { content, id } of plain.added_tokens) this.shiftedIds.set(this.native.tokenToId(content), id);
  }

  async tokenize(texts: readonly string[]): Promise<Tokens[]> {
    const pieces = texts.flatMap((text, index) => cutIntoPieces(text, index, this.pieceLength));
    const parts = texts.map((): Tokens[] => []);
    for (let first = 0; first < pieces.length; first += PIECES_PER_CALL) {
      const batch = pieces.slice(first, first + PIECES_PER_CALL);
      const encodings = await this.native.encodeBatch(
        batch.map((piece) => piece.content),
        { addSpecialTokens: false },
      );
      for (const [index, piece] of batch.entries())
        parts[piece.textIndex]?.push(this.tokensOf(piece, encodings[index] as Encoding));
    }
    return parts.map(concatenate);
  }

  private tokensOf(piece: Piece, encoding: Encoding): Tokens {
    const offsets = encoding.getOffsets() as [number, number][];
    const positions = codePointPositions(piece.content);
    const tokens = emptyTokens(offsets.length);
    for (const [index, id] of encoding.getIds().entries()) {
      const [from, to] = offsets[index] as [number, number];
      let start = positions?.[from] ?? from;
      const end = positions?.[to] ?? to;
      // Some vocabularies fold the space before a word into its first token.
      while (start < end && piece.content.charCodeAt(start) === SPACE) start++;
      tokens.ids[index] = this.shiftedIds.get(id) ?? id;
      tokens.starts[index] = piece.start + start;
      tokens.ends[index] = piece.start + end;
    }
    return tokens;
  }
}
