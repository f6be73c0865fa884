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
  /** Awaited before anything is sent. Throw to send nothing. */
  onPlan?: (plan: RequestPlan) => unknown;
  onProgress?: (progress: Progress) => void;
}

/** A prompt is made when it is needed, since all of them together would fill the memory. */
export interface Question {
  prompt(): Prompt;
  runs: readonly number[];
}

/** Each question's answers by run, from the store or else from the server, in the order given. */
export async function answerAll(
  questions: readonly Question[],
  server: ChatServer,
  store: AnswerStore,
  { concurrency = 4, lengthCheck = true, onPlan, onProgress }: AskingOptions,
  later = 0,
): Promise<Map<number, Answer>[]> {
  const answers = questions.map(() => new Map<number, Answer>());
  const missing: { question: number; key: string; run: number; tokens: number }[] = [];
  for (const [question, { prompt, runs }] of questions.entries()) {
    const made = prompt();
    const [key, tokens] = [AnswerStore.keyOf(made), estimateTokens(made)];
    for (const run of runs) {
      const stored = await store.get(key, run);
      if (stored) answers[question]?.set(run, stored);
      else missing.push({ question, key, run, tokens });
    }
  }
  type Request = (typeof missing)[number];
  const longest = missing.reduce<Request | null>(
    (most, next) => (most && most.tokens >= next.tokens ? most : next),
    null,
  );
  // Later requests are for shorter prompts, which need no check of their own.
  const planned = longest ? [...Array<Request>(later + Number(lengthCheck)).fill(longest), ...missing] : [];
  await onPlan?.({
    server: server.address,
    requests: planned.length,
    tokens: sum(planned.map(({ tokens }) => tokens)),
    stored: sum(answers.map(({ size }) => size)),
  });
  if (!longest) return answers;

  const promptOf = ({ question }: Request): Prompt => (questions[question] as Question).prompt();
  let done = 0;
  async function ask(request: Request, longer?: Answer): Promise<void> {
    const prompt = promptOf(request);
    const answer = await server.ask(prompt);
    if (lengthCheck) checkWhole(prompt, answer, longer);
    await store.put(request.key, request.run, answer);
    answers[request.question]?.set(request.run, answer);
    onProgress?.({ activity: "asking", done: ++done, total: missing.length });
  }

  // The longest goes alone: if it fails, nothing more has been paid for.
  await ask(longest, lengthCheck ? await server.ask(padded(promptOf(longest))) : undefined);
  // A failure closes the generator for all, and the answers already on their way are still stored.
  const queue = (function* () {
    yield* missing.filter((request) => request !== longest);
  })();
  const work = async (): Promise<void> => {
    for (const request of queue) await ask(request);
  };
  for (const outcome of await Promise.allSettled(Array.from({ length: concurrency }, work))) {
    if (outcome.status === "rejected") throw outcome.reason;
  }
  return answers;
}
