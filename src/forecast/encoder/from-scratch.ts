import { join } from "node:path";
import { nystromformer } from "../../models/architectures/nystromformer.js";
import { writeAtomically } from "../../models/atomic-write.js";
import { writeSafetensors } from "../../models/checkpoint/safetensors.js";
import { Scope } from "../../models/layers/scope.js";
import { loadModel, type Model } from "../../models/model.js";
import { Weights } from "../../models/weights.js";
import { Inputs } from "../../tensor/inputs.js";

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
  const weights = new Weights("a new Nyströmformer");
  nystromformer(config).encode(new Scope(weights, { initialises: () => seed }), new Inputs());
  await writeSafetensors(
    join(folder, "model.safetensors"),
    weights.used.map((name) => weights.toWrite(name)),
  );
  await writeAtomically(join(folder, "config.json"), JSON.stringify(config, null, 2));
  await like.tokenizer.save(folder, TOKENS);
  const model = await loadModel(folder);
  // It has seen nothing, so it knows of no day.
  return { ...model, provenance: { ...model.provenance, name: "nystromformer", trainedUntil: "1900-01-01" } };
}
