import type { StoredTensor } from "../tensor/stored.js";

/** Older names, and the names of tied weights, of which a file may keep any one. */
const ALIASES: [pattern: RegExp, name: string][] = [
  [/LayerNorm\.gamma$/, "LayerNorm.weight"],
  [/LayerNorm\.beta$/, "LayerNorm.bias"],
  [/^model\.(?:en|de)coder\.embed_tokens\./, "model.shared."],
  [/^(cls\.predictions|lm_head)\.decoder\.bias$/, "$1.bias"],
];

/** A checkpoint's tensors under the names that a model with a head has in transformers today. */
export function withUsualNames(tensors: ReadonlyMap<string, StoredTensor>, prefix: string): Map<string, StoredTensor> {
  const isBareEncoder = ![...tensors.keys()].some((name) => name.startsWith(`${prefix}.`));
  const renamed = new Map<string, StoredTensor>();
  for (const [given, tensor] of tensors) {
    const prefixed = isBareEncoder ? `${prefix}.${given}` : given;
    const name = ALIASES.reduce((soFar, [pattern, usual]) => soFar.replace(pattern, usual), prefixed);
    if (name === prefixed || !renamed.has(name)) renamed.set(name, tensor);
  }
  return renamed;
}
