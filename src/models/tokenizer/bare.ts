import { join } from "node:path";
import { z } from "zod";
import { damaged, isFile, readJson, readText } from "../checkpoint/files.js";
import type { AddedToken, Definition } from "./definition.js";
import { type Settings, spelling } from "./settings.js";

type Role = "cls" | "sep" | "pad" | "unk" | "mask";
type Spellings = Record<Role, string>;
type Vocabulary = Record<string, number>;

const BERT_SPELLINGS: Spellings = { cls: "[CLS]", sep: "[SEP]", pad: "[PAD]", unk: "[UNK]", mask: "[MASK]" };
const ROBERTA_SPELLINGS: Spellings = { cls: "<s>", sep: "</s>", pad: "<pad>", unk: "<unk>", mask: "<mask>" };

const idsSchema = z.custom<Vocabulary>(
  (value) => typeof value === "object" && value !== null && Object.values(value).every(Number.isInteger),
);

function readLines(path: string): string[] {
  return readText(path)
    .replace(/\r?\n$/, "")
    .split(/\r?\n/);
}

function spellingsOf(settings: Settings, defaults: Spellings): Spellings {
  const spell = (role: Role): string => spelling(settings[`${role}_token`]) ?? defaults[role];
  return { cls: spell("cls"), sep: spell("sep"), pad: spell("pad"), unk: spell("unk"), mask: spell("mask") };
}

function readAddedTokens(folder: string, settings: Settings, vocab: Vocabulary, spellings: Spellings): AddedToken[] {
  const specials = [...Object.values(spellings), ...(settings.additional_special_tokens ?? []).map(spelling)];
  const tokens = new Map<number, AddedToken>();
  const add = (id: number | undefined, token: { content: string }): void => {
    if (id === undefined) return;
    const special = specials.includes(token.content);
    tokens.set(id, { id, special, single_word: false, lstrip: false, rstrip: false, normalized: !special, ...token });
  };
  for (const content of specials) if (content) add(vocab[content], { content });
  const path = join(folder, "added_tokens.json");
  if (isFile(path)) for (const [content, id] of Object.entries(readJson(path, idsSchema))) add(id, { content });
  for (const [id, token] of Object.entries(settings.added_tokens_decoder ?? {})) add(Number(id), token);
  return [...tokens.values()].sort((a, b) => a.id - b.id);
}

function requireToken(path: string, tokens: readonly AddedToken[], content: string): [string, number] {
  const token = tokens.find((candidate) => candidate.content === content);
  if (!token) throw damaged(path, `it lacks the token ${content}`);
  return [content, token.id];
}

/** BERT's tokenizer, from `vocab.txt`. */
export function defineWordPiece(folder: string, settings: Settings): Definition {
  const path = join(folder, "vocab.txt");
  const vocab = Object.fromEntries(readLines(path).map((piece, id) => [piece, id]));
  const spellings = spellingsOf(settings, BERT_SPELLINGS);
  const added = readAddedTokens(folder, settings, vocab, spellings);
  const [unknown] = requireToken(path, added, spellings.unk);
  return {
    version: "1.0",
    added_tokens: added,
    normalizer: {
      type: "BertNormalizer",
      clean_text: true,
      handle_chinese_chars: true,
      strip_accents: null,
      lowercase: true,
    },
    pre_tokenizer: { type: "BertPreTokenizer" },
    post_processor: {
      type: "BertProcessing",
      cls: requireToken(path, added, spellings.cls),
      sep: requireToken(path, added, spellings.sep),
    },
    decoder: { type: "WordPiece", prefix: "##", cleanup: true },
    model: {
      type: "WordPiece",
      unk_token: unknown,
      continuing_subword_prefix: "##",
      max_input_chars_per_word: 100,
      vocab,
    },
  };
}

/** RoBERTa's tokenizer, from `vocab.json` and `merges.txt`. BART, Longformer and LayoutLMv3 share it. */
export function defineBytePairs(folder: string, settings: Settings, addPrefixSpace: boolean): Definition {
  const path = join(folder, "vocab.json");
  const vocab = readJson(path, idsSchema);
  const merges = readLines(join(folder, "merges.txt")).filter((line) => line && !line.startsWith("#version"));
  const spellings = spellingsOf(settings, ROBERTA_SPELLINGS);
  const added = readAddedTokens(folder, settings, vocab, spellings);
  const spacing = { add_prefix_space: settings.add_prefix_space ?? addPrefixSpace, trim_offsets: true };
  return {
    version: "1.0",
    added_tokens: added,
    normalizer: null,
    pre_tokenizer: { type: "ByteLevel", ...spacing },
    post_processor: {
      type: "RobertaProcessing",
      cls: requireToken(path, added, spellings.cls),
      sep: requireToken(path, added, spellings.sep),
      ...spacing,
    },
    decoder: { type: "ByteLevel", ...spacing },
    model: { type: "BPE", vocab, merges },
  };
}
