import { join } from "node:path";
import { z } from "zod";
import { isFile, readJson } from "../checkpoint/files.js";

const token = z.union([z.string(), z.looseObject({ content: z.string() })]);

const settingsSchema = z.looseObject({
  tokenizer_class: z.string().nullish(),
  model_input_names: z.array(z.string()).nullish(),
  do_lower_case: z.boolean().nullish(),
  strip_accents: z.boolean().nullish(),
  tokenize_chinese_chars: z.boolean().nullish(),
  add_prefix_space: z.boolean().nullish(),
  cls_token: token.nullish(),
  sep_token: token.nullish(),
  pad_token: token.nullish(),
  unk_token: token.nullish(),
  mask_token: token.nullish(),
  additional_special_tokens: z.array(token).nullish(),
  added_tokens_decoder: z.record(z.string().regex(/^\d+$/), z.looseObject({ content: z.string() })).nullish(),
});

/** What transformers keeps in `tokenizer_config.json`. */
export type Settings = z.infer<typeof settingsSchema>;

export function spelling(value: z.infer<typeof token> | null | undefined): string | undefined {
  return typeof value === "string" ? value : value?.content;
}

export function readSettings(folder: string): Settings {
  const read = (file: string): Settings =>
    isFile(join(folder, file)) ? readJson(join(folder, file), settingsSchema) : {};
  return { ...read("special_tokens_map.json"), ...read("tokenizer_config.json") };
}
