import { join } from "node:path";
import { Inputs } from "../tensor/inputs.js";
import { architectureOf } from "./architectures/choose.js";
import { writeAtomically } from "./atomic-write.js";
import { writeSafetensors } from "./checkpoint/safetensors.js";
import { Scope } from "./layers/scope.js";
import { loadModel, type Model } from "./model.js";
import type { Tokenizer } from "./tokenizer/types.js";
import { Weights } from "./weights.js";

/** Saves an encoder with random weights in `folder`, and loads it. `config` is that of its config.json. */
export async function untrainedModel(
  folder: string,
  config: Record<string, unknown>,
  tokenizer: Tokenizer,
  seed: number,
): Promise<Model> {
  const architecture = architectureOf(folder, config);
  const weights = new Weights(folder);
  architecture.encode(new Scope(weights, { initialises: () => seed }), new Inputs(), { images: true });
  await writeSafetensors(
    join(folder, "model.safetensors"),
    weights.used.map((name) => weights.toWrite(name)),
  );
  await writeAtomically(join(folder, "config.json"), JSON.stringify(config, null, 2));
  await tokenizer.save(folder, architecture.maxTokens);
  return loadModel(folder);
}
