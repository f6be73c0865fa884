import { join } from "node:path";
import { sha256 } from "../../hash.js";
import { cacheFolder } from "../../models/cache-folder.js";
import type { Model } from "../../models/model.js";
import { untrainedModel } from "../../models/untrained.js";

/** A LayoutLMv3 of two narrow layers, with random weights. It is kept in the cache, where Gnome finds it again. */
export function smallLayoutModel({ tokenizer }: Model, seed: number): Promise<Model> {
  const config = {
    model_type: "layoutlmv3",
    vocab_size: tokenizer.vocabularySize,
    hidden_size: 96,
    intermediate_size: 384,
    num_hidden_layers: 2,
    num_attention_heads: 4,
    max_position_embeddings: 514,
    type_vocab_size: 1,
    // Four edges and two extents make up the width.
    coordinate_size: 16,
    shape_size: 16,
  };
  const folder = join(cacheFolder(), "untrained", sha256(JSON.stringify([config, tokenizer.hash, seed])));
  return untrainedModel(folder, config, tokenizer, seed);
}
