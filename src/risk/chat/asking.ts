import { sum } from "../../learn/vectors.js";
import type { Progress } from "../../models/options.js";
import { AnswerStore } from "./answers.js";
import { checkWhole, estimateTokens, padded } from "./length.js";
import type { Prompt } from "./prompts.js";
import type { Answer, ChatServer } from "./server.js";

/** What is about to be sent. */
export interface RequestPlan {
  server: string;
  /** At most. */
  requests: number;
  /** Of their prompts, estimated. */
  tokens: number;
  /** Answers that need no request. */
  stored: number;
}

export interface AskingOptions {
  /** The most requests at once. Default: 4. */
  concurrency?: number;
  /** Whether to make sure that the server reads prompts whole, which takes one more request. Default: true. */
  lengthCheck?: boolean;
  /** Awaited before anything is sent, and again before more is sent than it was told. Throw to send nothing. */
  onPlan?: (plan: RequestPlan) => unknown;
  onProgress?: (progress: Progress) => void;
}

/** A prompt is made when it is needed, since all of them together would fill the memory. */
export interface Question {
  prompt(): Prompt;
  runs: readonly number[];
}

interface Request {
  question: Question;
  answers: Map<number, Answer>;
  key: string;
  run: number;
  tokens: number;
}

/** The batches of questions behind one explanation, which share a plan and a check of the server's context. */
export class Inquiry {
  /** What is left of the plan that was agreed to. */
  private agreed: Pick<RequestPlan, "requests" | "tokens"> | null = null;
  private stored = 0;
  /** In tokens, the longest prompt that the server is known to read whole. */
  private checked = 0;

  constructor(
    private readonly server: ChatServer,
    private readonly store: AnswerStore,
    private readonly options: AskingOptions,
  ) {}

  /** Each question's answers by run, from the store or else from the server. Up to `later` more may be asked next. */
  async answer(questions: readonly Question[], later = 0): Promise<Map<number, Answer>[]> {
    const all: Map<number, Answer>[] = [];
    const missing: Request[] = [];
    let mostTokens = 0;
    for (const question of questions) {
      const [prompt, answers] = [question.prompt(), new Map<number, Answer>()];
      const [key, tokens] = [AnswerStore.keyOf(prompt), estimateTokens(prompt)];
      for (const run of question.runs) {
        const stored = await this.store.get(key, run);
        if (stored) answers.set(run, stored);
        else missing.push({ question, answers, key, run, tokens });
      }
      all.push(answers);
      this.stored += answers.size;
      mostTokens = Math.max(mostTokens, tokens);
    }
    // The plan waits for the next batch, which may be stored too.
    if (missing.length === 0 && later > 0) return all;

    const longest = missing.reduce<Request | null>(
      (most, next) => (most && most.tokens >= next.tokens ? most : next),
      null,
    );
    const { lengthCheck = true } = this.options;
    const probe = lengthCheck && longest && longest.tokens > this.checked ? padded(longest.question.prompt()) : null;
    // A later prompt can be as long as one that is stored, and would then need a check of its own.
    const laterChecks = Number(lengthCheck && later > 0 && mostTokens > (longest?.tokens ?? 0));
    await this.agreeTo(
      [...missing.map(({ tokens }) => tokens), ...(probe ? [estimateTokens(probe)] : [])],
      Array<number>(later + laterChecks).fill(mostTokens),
    );
    if (longest) await this.send(missing, longest, probe);
    return all;
  }

  /** Both lists have each request's tokens. */
  private async agreeTo(now: readonly number[], later: readonly number[]): Promise<void> {
    if (!this.agreed || now.length > this.agreed.requests || sum(now) > this.agreed.tokens) {
      const planned = { requests: now.length + later.length, tokens: sum(now) + sum(later) };
      await this.options.onPlan?.({ server: this.server.address, ...planned, stored: this.stored });
      this.agreed = planned;
    }
    this.agreed = { requests: this.agreed.requests - now.length, tokens: this.agreed.tokens - sum(now) };
  }

  private async send(requests: readonly Request[], longest: Request, probe: Prompt | null): Promise<void> {
    const { concurrency = 4, lengthCheck = true, onProgress } = this.options;
    let done = 0;
    const ask = async ({ question, answers, key, run }: Request, longer?: Answer): Promise<void> => {
      const prompt = question.prompt();
      const answer = await this.server.ask(prompt);
      if (lengthCheck) checkWhole(prompt, answer, longer);
      await this.store.put(key, run, answer);
      answers.set(run, answer);
      onProgress?.({ activity: "asking", done: ++done, total: requests.length });
    };

    // The longest goes alone: if it fails, nothing more has been paid for.
    await ask(longest, probe ? await this.server.ask(probe) : undefined);
    this.checked = Math.max(this.checked, longest.tokens);
    // A failure closes the generator for all, and the answers already on their way are still stored.
    const queue = (function* () {
      yield* requests.filter((request) => request !== longest);
    })();
    const work = async (): Promise<void> => {
      for (const request of queue) await ask(request);
    };
    for (const outcome of await Promise.allSettled(Array.from({ length: concurrency }, work))) {
      if (outcome.status === "rejected") throw outcome.reason;
    }
  }
}
