/** A text's tokens, without special ones. */
export interface Tokens {
  ids: Int32Array;
  /** Where each token begins and ends in the text, as JavaScript counts string positions. */
  starts: Int32Array;
  ends: Int32Array;
}

/** What a model reads: one text or a pair, with the special tokens in place. */
export interface Sequence {
  ids: Int32Array;
  /** Which text of a pair each token belongs to, as the model's `token_type_ids`. */
  types: Int32Array;
}

export interface Tokenizer {
  /** A SHA-256 of its definition. */
  hash: string;
  vocabularySize: number;
  /** Null where the vocabulary has no mask token. */
  maskId: number | null;
  specialIds: ReadonlySet<number>;
  /** Never pads or truncates. The spelling of a special token, such as `[SEP]`, is read as ordinary text. */
  tokenize(texts: readonly string[]): Promise<Tokens[]>;
  sequence(first: Int32Array, second?: Int32Array): Sequence;
  /** Writes the files from which both this package and transformers load it again. */
  save(folder: string, maxTokens?: number): Promise<void>;
}
