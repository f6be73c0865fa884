import { RiskError } from "../errors.js";
import type { Prompt } from "./prompts.js";
import type { Answer } from "./server.js";

// Ollama and others cut a prompt that is too long, and say nothing. Only their count of its tokens shows it.

const CHARACTERS_PER_TOKEN = 5;
const PADDING_WORDS = 40;

export const estimateTokens = ({ instructions, data }: Prompt): number =>
  Math.ceil((instructions.length + data.length) / CHARACTERS_PER_TOKEN);

/** A server at its limit counts no more tokens for this than for the prompt itself. */
export function padded(prompt: Prompt): Prompt {
  const padding = JSON.stringify({ padding: Array(PADDING_WORDS).fill("none").join(" ") });
  return { ...prompt, data: `${prompt.data.slice(0, -1)},${padding}]` };
}

/** `longer` is the answer to the same prompt, `padded`. */
export function checkWhole(prompt: Prompt, { promptTokens }: Answer, longer?: Answer): void {
  if (promptTokens === null) {
    const remedy = "if its context is large enough, turn the length check off";
    throw new RiskError("context", `the server does not count a prompt's tokens, so a cut would go unseen; ${remedy}`);
  }
  // Every word is at least one token.
  const words = `${prompt.instructions} ${prompt.data}`.split(/\s+/).length;
  const grows = !longer || (longer.promptTokens ?? 0) - promptTokens >= PADDING_WORDS / 2;
  if (promptTokens >= words && grows) return;
  const read = `the server cut the prompt: it read ${promptTokens} tokens of about ${estimateTokens(prompt)}`;
  throw new RiskError("context", `${read}; enlarge its context (Ollama: OLLAMA_CONTEXT_LENGTH; llama.cpp: -c)`);
}
