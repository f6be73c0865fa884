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

/** The SDK retries every 429 and 500, though an empty account or a long prompt would fail again. */
const fetchUnlessHopeless: typeof fetch = async (address, request) => {
  const response = await fetch(address, { ...request, redirect: "error" });
  if (response.ok || !HOPELESS.test(await response.clone().text())) return response;
  const headers = new Headers([...response.headers, ["x-should-retry", "false"]]);
  return new Response(response.body, { status: response.status, headers });
};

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
      apiKey: this.key || "none",
      adminAPIKey: null,
      organization: null,
      project: null,
      logLevel: "off",
      maxRetries: RETRIES,
      fetch: fetchUnlessHopeless,
    });
  }

  async ask(prompt: Prompt): Promise<Answer> {
    for (let attempt = 1; ; attempt++) {
      const { reply, sent } = await this.send(prompt);
      // llama.cpp can send an error with the status 200.
      if (typeof reply === "object" && reply && "error" in reply && reply.error)
        throw this.failure(JSON.stringify(reply.error));
      try {
        const completion = Completion.safeParse(reply).data;
        if (!completion) throw new Error("its reply is not a chat completion");
        const promptTokens = completion.usage?.prompt_tokens || null;
        return { score: scoreIn(completion, prompt), promptTokens, sent: { model: completion.model, ...sent } };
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
      return { reply: await this.client.chat.completions.create({ model, messages, ...optional }), sent };
    } catch (error) {
      if (!(error instanceof OpenAI.APIError)) throw this.failure(messageOf(error));
      if (error.status !== 400 || !error.param || optional[error.param] === undefined)
        throw this.failure([error.message, error.type, error.code].filter(Boolean).join(", "));
      this.rejected.add(error.param);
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
