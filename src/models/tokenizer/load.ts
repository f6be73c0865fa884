import { join } from "node:path";
import { sha256 } from "../../hash.js";
import { writeAtomically } from "../atomic-write.js";
import { damaged, isFile, readJson } from "../checkpoint/files.js";
import type { Checkpoint } from "../checkpoint/types.js";
import { ModelError } from "../errors.js";
import { defineBytePairs, defineWordPiece } from "./bare.js";
import { applySettings, type Definition, definitionSchema, settingsOf } from "./definition.js";
import { Encoder } from "./encoder.js";
import { readSettings, type Settings, spelling } from "./settings.js";
import { learnTemplate } from "./template.js";
import type { Tokenizer } from "./types.js";

function readDefinition({ name, folder, config }: Checkpoint, settings: Settings): Definition {
  const has = (file: string): boolean => isFile(join(folder, file));
  if (has("tokenizer.json")) return readJson(join(folder, "tokenizer.json"), definitionSchema);
  if (has("vocab.txt")) return defineWordPiece(folder, settings);
  if (has("vocab.json")) return defineBytePairs(folder, settings, config.model_type === "layoutlmv3");
  throw new ModelError(
    "missing",
    `${name} has no tokenizer.json, vocab.txt or vocab.json; save its tokenizer into ${folder} with save_pretrained`,
  );
}

function vocabularySizeOf({ model: { vocab }, added_tokens }: Definition): number {
  const ids = Array.isArray(vocab) ? [vocab.length - 1] : Object.values(vocab);
  return [...ids, ...added_tokens.map((token) => token.id)].reduce((highest, id) => Math.max(highest, id), -1) + 1;
}

const SPECIAL_SPELLINGS = {
  cls_token: ["[CLS]", "<s>"],
  sep_token: ["[SEP]", "</s>"],
  pad_token: ["[PAD]", "<pad>"],
  unk_token: ["[UNK]", "<unk>"],
  mask_token: ["[MASK]", "<mask>"],
};

function specialTokensOf({ added_tokens }: Definition): Settings {
  const found = (spellings: string[]): string | undefined =>
    added_tokens.find(({ content }) => spellings.includes(content))?.content;
  return Object.fromEntries(Object.entries(SPECIAL_SPELLINGS).map(([role, spellings]) => [role, found(spellings)]));
}

async function buildTokenizer(definition: Definition, settings: Settings): Promise<Tokenizer> {
  const encoder = new Encoder(definition);
  const json = JSON.stringify(definition);
  // transformers passes token types to a model only from BERT's tokenizer, unless the settings say otherwise.
  const hasTypes =
    settings.model_input_names?.includes("token_type_ids") ?? definition.pre_tokenizer?.type === "BertPreTokenizer";
  const maskSpellings = settings.mask_token ? [spelling(settings.mask_token)] : SPECIAL_SPELLINGS.mask_token;
  return {
    hash: sha256(json),
    vocabularySize: vocabularySizeOf(definition),
    maskId: definition.added_tokens.find((token) => maskSpellings.includes(token.content))?.id ?? null,
    specialIds: new Set(definition.added_tokens.filter((token) => token.special).map((token) => token.id)),
    tokenize: (texts) => encoder.tokenize(texts),
    sequence: await learnTemplate(definition, hasTypes),
    async save(folder: string, maxTokens?: number): Promise<void> {
      await writeAtomically(join(folder, "tokenizer.json"), json);
      const saved = JSON.stringify(
        { ...specialTokensOf(definition), model_max_length: maxTokens, ...settings, ...settingsOf(definition) },
        null,
        2,
      );
      await writeAtomically(join(folder, "tokenizer_config.json"), `${saved}\n`);
    },
  };
}

/** From `tokenizer.json`, or else `vocab.txt`, or else `vocab.json` with `merges.txt`. */
export async function loadTokenizer(checkpoint: Checkpoint): Promise<Tokenizer> {
  const settings = readSettings(checkpoint.folder);
  const definition = applySettings(readDefinition(checkpoint, settings), settings);
  return buildTokenizer(definition, settings).catch((error: Error) => {
    throw damaged(`the tokenizer in ${checkpoint.folder}`, error.message);
  });
}
