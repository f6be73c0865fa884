import OpenAI from "openai";
import { z } from "zod";
import { messageOf } from "../../errors.js";
import { sha256 } from "../../hash.js";
import { RiskError } from "../errors.js";
import type { Prompt } from "./prompts.js";

export interface ServerOptions {
  /** The base of an OpenAI-compatible API, such as `http://localhost:8080/v1`. */
  server: string;
  model: string;
  /** Default: `TENKAY_API_KEY` or, for OpenAI's own server alone, `OPENAI_API_KEY`. */
  apiKey?: string;
  /** Default: the server's. */
  temperature?: number;
  /** A reasoning model's, such as `none` or `low`. */
  effort?: string;
}

export interface Answer {
  score: number;
  /** As the server counts them. */
  promptTokens: number | null;
  /** The model and settings that gave it. */
  sent: Record<string, unknown>;
}

/** The SDK's, for a busy or broken server. */
const RETRIES = 5;
/** For an answer that is not a score. */
const ATTEMPTS = 3;
const TOO_LONG = /exceed_context_size|context_length_exceeded|context (?:size|length|window)/i;
const HOPELESS = new RegExp(`insufficient_quota|${TOO_LONG.source}`, "i");
const LONGEST_QUOTE = 300;

const Completion = z.object({
  model: z.string().optional(),
  choices: z.array(
    z.object({
      finish_reason: z.string().nullish(),
      message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }),
    }),
  ),
  usage: z.object({ prompt_tokens: z.number() }).nullish(),
});

function addressOf(server: string): URL {
  const address = URL.parse(server);
  if (!address || !/^https?:$/.test(address.protocol))
    throw new RiskError("input", "the server is not an address; give one such as http://localhost:8080/v1");
  if (address.username || address.password || address.search)
    throw new RiskError("input", "the server's address holds a password or a query; put the key in TENKAY_API_KEY");
  return address;
}

/**
 * Sends no header but these, since the SDK adds any from its environment. It also corrects the SDK's retries: an empty
 * account or a long prompt would fail again, and llama.cpp can send an error with the status 200.
 */
function carefulFetch(key: string): typeof fetch {
  const sent = { authorization: `Bearer ${key}`, "content-type": "application/json", accept: "application/json" };
  return async (address, request) => {
    const response = await fetch(address, { ...request, headers: sent, redirect: "error" });
    const body = await response.text();
    const status = response.ok && /^\s*\{\s*"error"\s*:\s*[{"]/.test(body) ? 500 : response.status;
    const headers = new Headers(response.headers);
    if (status >= 400 && HOPELESS.test(body)) headers.set("x-should-retry", "false");
    return new Response(body || null, { status, headers });
  };
}

/** An error's message and those of its causes. */
function causesOf(error: unknown): string[] {
  return [messageOf(error), ...(error instanceof Error && error.cause ? causesOf(error.cause) : [])];
}

function scoreIn({ choices: [choice] }: z.infer<typeof Completion>, { answer }: Prompt): number {
  if (choice?.message.refusal) throw new Error(`it refused: ${choice.message.refusal}`);
  if (choice?.finish_reason && choice.finish_reason !== "stop")
    throw new Error(`it stopped for ${choice.finish_reason}`);
  const content = choice?.message.content ?? "";
  try {
    return answer.parse(JSON.parse(content)).score;
  } catch {
    throw new Error(`it answered ${JSON.stringify(content)}`);
  }
}

export class ChatServer {
  readonly address: string;
  private readonly client: OpenAI;
  private readonly key: string | undefined;
  /** Parameters that the server has said it does not take. */
  private readonly rejected = new Set<string>();

  constructor(private readonly options: ServerOptions) {
    const { href, origin } = addressOf(options.server);
    const { TENKAY_API_KEY, OPENAI_API_KEY } = process.env;
    this.address = href.replace(/\/+$/, "");
    this.key = (
      options.apiKey ||
      TENKAY_API_KEY ||
      (origin === "https://api.openai.com" ? OPENAI_API_KEY : "")
    )?.trim();
    this.client = new OpenAI({
      baseURL: this.address,
      apiKey: "unused",
      logLevel: "off",
      maxRetries: RETRIES,
      fetch: carefulFetch(this.key || "none"),
    });
  }

  async ask(prompt: Prompt): Promise<Answer> {
    for (let attempt = 1; ; attempt++) {
      const { reply, sent } = await this.send(prompt);
      try {
        const completion = Completion.safeParse(reply).data;
        if (!completion) throw new Error("its reply is not a chat completion");
        const promptTokens = completion.usage?.prompt_tokens || null;
        return {
          score: scoreIn(completion, prompt),
          promptTokens,
          sent: { model: this.quote(completion.model ?? ""), ...sent },
        };
      } catch (error) {
        if (attempt < ATTEMPTS) continue;
        const cause = this.quote(messageOf(error));
        throw new RiskError("answer", `${this.options.model} gave no valid score in ${ATTEMPTS} tries: ${cause}`);
      }
    }
  }

  private async send(prompt: Prompt): Promise<{ reply: unknown; sent: Record<string, unknown> }> {
    const { model, temperature, effort } = this.options;
    const { $schema: _, ...schema } = z.toJSONSchema(prompt.answer);
    const taken = (parameters: object): Record<string, unknown> =>
      Object.fromEntries(Object.entries(parameters).filter(([name]) => !this.rejected.has(name)));
    const sent = taken({ temperature, reasoning_effort: effort });
    const optional = taken({
      ...sent,
      response_format: { type: "json_schema", json_schema: { name: "risk", strict: true, schema } },
      prompt_cache_key: sha256(prompt.instructions + prompt.data.slice(0, 1000)).slice(0, 32),
    });
    const messages = [
      { role: "system", content: prompt.instructions } as const,
      { role: "user", content: prompt.data } as const,
    ];
    try {
      return {
        reply: await this.client.chat.completions.create({ model, messages, ...optional }),
        sent: { ...sent, rejected: [...this.rejected] },
      };
    } catch (error) {
      if (!(error instanceof OpenAI.APIError)) throw this.failure(messageOf(error));
      const named = Object.keys(optional).find(
        (name) => optional[name] !== undefined && (error.param === name || error.message.includes(name)),
      );
      if (error.status !== 400 || !named)
        throw this.failure([...causesOf(error), error.type, error.code].filter(Boolean).join(", "));
      this.rejected.add(named);
      return this.send(prompt);
    }
  }

  private failure(cause: string): RiskError {
    if (!TOO_LONG.test(cause)) return new RiskError("server", `${this.address} failed: ${this.quote(cause)}`);
    return new RiskError(
      "context",
      `the risk factors do not fit the model's context; enlarge it (${this.quote(cause)})`,
    );
  }

  /** Servers repeat the key in their errors. */
  private quote(text: string): string {
    return (this.key ? text.replaceAll(this.key, "[key]") : text).replace(/\s+/g, " ").slice(0, LONGEST_QUOTE);
  }
}
