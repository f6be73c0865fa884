import { sigmoid } from "../../learn/logistic.js";
import { damaged } from "../../models/checkpoint/files.js";
import { readSafetensors, writeSafetensors } from "../../models/checkpoint/safetensors.js";
import { Scope } from "../../models/layers/scope.js";
import { loadModel, type Model } from "../../models/model.js";
import { rowsOf } from "../../models/passes.js";
import { Weights } from "../../models/weights.js";
import { Inputs } from "../../tensor/inputs.js";
import { compile, type Program } from "../../tensor/program.js";
import type { RuntimeOptions } from "../../tensor/runtime.js";
import { contextualTokens } from "./contextual-vectors.js";
import { type Sizes, spotNetwork, type Tokens } from "./network.js";
import { type HeaderPath, masker } from "./vocabulary.js";

/** SPot's recurrent classifier, trained. */
export interface BiGru {
  vocabulary: string[];
  sizes: Sizes;
  weights: Weights;
  /** What gives the tokens their vectors, if there is no embedding table. */
  encoder: Model | null;
}

const HEADERS_PER_PASS = 128;

export async function tokensFor(
  { vocabulary, encoder }: Pick<BiGru, "vocabulary" | "encoder">,
  paths: readonly HeaderPath[],
  options: RuntimeOptions,
): Promise<Tokens[]> {
  const masked = paths.map(masker(vocabulary));
  return encoder ? contextualTokens(encoder, vocabulary, masked, options) : masked.map((ids) => ({ ids }));
}

export function compileInference({ weights, sizes }: BiGru, options: RuntimeOptions): Promise<Program<Tokens[]>> {
  return compile([spotNetwork(new Scope(weights), new Inputs<readonly Tokens[]>(), sizes, false).logits], options);
}

/** For each header, the log-odds that it holds a segment. */
export async function logOddsOf(program: Program<Tokens[]>, headers: readonly Tokens[]): Promise<number[]> {
  // Like lengths go together, because a pass takes as many steps as its longest header.
  const ordered = headers.toSorted((a, b) => a.ids.length - b.ids.length);
  const logOdds = new Map<Tokens | undefined, number>();
  for (let start = 0; start < ordered.length; start += HEADERS_PER_PASS) {
    const pass = ordered.slice(start, start + HEADERS_PER_PASS);
    const [logits] = (await program.run(pass)) as [Float32Array];
    for (const [row, [other = 0, segment = 0]] of rowsOf(logits, pass.length).entries())
      logOdds.set(pass[row], segment - other);
  }
  return headers.map((header) => logOdds.get(header) as number);
}

/** For each path, the probability that it holds a segment. */
export async function judgePaths(
  model: BiGru,
  paths: readonly HeaderPath[],
  options: RuntimeOptions = {},
): Promise<number[]> {
  const tokens = await tokensFor(model, paths, options);
  const program = await compileInference(model, options);
  return (await logOddsOf(program, tokens).finally(program.release)).map(sigmoid);
}

/** One safetensors file. An encoder is stored by its name alone. */
export async function saveBiGru(path: string, { vocabulary, sizes, weights, encoder }: BiGru): Promise<void> {
  const tensors = weights.used.map((name) => weights.toWrite(name));
  const spot = JSON.stringify({ vocabulary, sizes, encoder: encoder?.checkpoint.name ?? null });
  await writeSafetensors(path, tensors, { spot });
}

export async function loadBiGru(path: string): Promise<BiGru> {
  const { tensors, metadata } = readSafetensors(path);
  if (!metadata.spot) throw damaged(path, "it does not hold a header classifier");
  const { vocabulary, sizes, encoder } = JSON.parse(metadata.spot);
  return { vocabulary, sizes, weights: new Weights(path, tensors), encoder: encoder && (await loadModel(encoder)) };
}
