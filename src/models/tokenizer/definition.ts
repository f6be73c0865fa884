import { z } from "zod";
import type { Settings } from "./settings.js";

const step = z.looseObject({ type: z.string() }).nullable().default(null);

const addedTokenSchema = z.looseObject({ id: z.int().nonnegative(), content: z.string(), special: z.boolean() });

/** The vocabulary is left for the native library to check, which is far quicker. */
export const vocabularySchema = z.custom<Record<string, number> | [piece: string, score: number][]>(
  (value) => typeof value === "object" && value !== null,
);

export const definitionSchema = z.looseObject({
  added_tokens: z.array(addedTokenSchema).default([]),
  normalizer: step,
  pre_tokenizer: step,
  post_processor: step,
  model: z.looseObject({ vocab: vocabularySchema }),
});

/** The content of `tokenizer.json`. */
export type Definition = z.infer<typeof definitionSchema>;
export type AddedToken = z.infer<typeof addedTokenSchema>;

/** As in transformers, `tokenizer_config.json` overrules `tokenizer.json`. */
export function applySettings(definition: Definition, settings: Settings): Definition {
  let { normalizer, pre_tokenizer } = definition;
  if (normalizer?.type === "BertNormalizer") {
    normalizer = {
      ...normalizer,
      lowercase: settings.do_lower_case ?? normalizer.lowercase,
      strip_accents: settings.strip_accents ?? normalizer.strip_accents,
      handle_chinese_chars: settings.tokenize_chinese_chars ?? normalizer.handle_chinese_chars,
    };
  }
  if (pre_tokenizer?.type === "ByteLevel")
    pre_tokenizer = { ...pre_tokenizer, add_prefix_space: settings.add_prefix_space ?? pre_tokenizer.add_prefix_space };
  return definitionSchema.parse({ ...definition, normalizer, pre_tokenizer, padding: null, truncation: null });
}

/** The settings that stop transformers from overruling the definition with its own defaults. */
export function settingsOf({ normalizer, pre_tokenizer }: Definition): Record<string, unknown> {
  if (pre_tokenizer?.type === "ByteLevel") return { add_prefix_space: pre_tokenizer.add_prefix_space };
  if (normalizer?.type !== "BertNormalizer") return {};
  const { lowercase, strip_accents, handle_chinese_chars } = normalizer;
  return { do_lower_case: lowercase, strip_accents, tokenize_chinese_chars: handle_chinese_chars };
}
