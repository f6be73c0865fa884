import type { Model } from "../../models/model.js";
import { untrainedModel } from "../../models/untrained.js";

const TOKENS = 8192;

/** The paper's untrained Nyströmformer, of one layer and eight heads. It has the width and the tokenizer of `like`. */
export async function newNystromformer(folder: string, like: Model, seed: number): Promise<Model> {
  const { width, vocabularySize } = like.architecture;
  const config = {
    model_type: "nystromformer",
    vocab_size: vocabularySize,
    hidden_size: width,
    intermediate_size: 4 * width,
    num_hidden_layers: 1,
    num_attention_heads: 8,
    max_position_embeddings: TOKENS,
    segment_means_seq_len: TOKENS,
    num_landmarks: 64,
  };
  const model = await untrainedModel(folder, config, like.tokenizer, seed);
  // It has seen nothing, so it knows of no day.
  return { ...model, provenance: { ...model.provenance, name: "nystromformer", trainedUntil: "1900-01-01" } };
}
