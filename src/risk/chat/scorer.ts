import { groupBy } from "../../collections.js";
import type { Play } from "../../shapley/types.js";
import { RiskError } from "../errors.js";
import type { RiskScorer, Slot } from "../scorer.js";
import { AnswerStore } from "./answers.js";
import { type AskingOptions, Inquiry, type Question } from "./asking.js";
import { changePrompt, levelPrompt, membersOf } from "./prompts.js";
import type { ServerOptions } from "./server.js";

export interface ChatOptions extends ServerOptions, AskingOptions {}

const MOST_CONCURRENCY = 64;

/** A change is a share of the way to 10, or to 0, so the score stays on its scale. */
const changed = (score: number, share: number): number => score + share * (share > 0 ? 10 - score : score);

/** A chat model scores one coalition in each request. */
export async function createChatScorer(options: ChatOptions): Promise<RiskScorer> {
  const { model, temperature, effort, concurrency = 1, lengthCheck = true } = options;
  if (!model) throw new RiskError("input", "a server needs the name of its model; give one");
  if (!Number.isInteger(concurrency) || concurrency < 1 || concurrency > MOST_CONCURRENCY)
    throw new RiskError("input", `the concurrency must be a whole number from 1 to ${MOST_CONCURRENCY}`);
  // The SDK is slow to load, and most programs never need it.
  const server = new (await import("./server.js")).ChatServer(options);
  const store = new AnswerStore({ server: server.address, model, temperature, effort, lengthCheck });
  const about: RiskScorer["about"] = { kind: "chat", server: server.address, model };

  async function score(
    slots: readonly Slot[],
    plays: readonly Play[],
    inquiry: Inquiry,
    later?: number,
  ): Promise<number[]> {
    const hasEarlier = slots.some(({ before }) => before);
    // In this order, each prompt begins as much like the one before as it can.
    const coalitions = [...groupBy(plays, ({ coalition }) => coalition.join(""))]
      .filter(([members]) => members.includes("1"))
      .sort(([a], [b]) => (a < b ? 1 : -1))
      .map(([, same]) => same);
    const questions = coalitions.map((same): Question => {
      const members = membersOf(slots, (same[0] as Play).coalition);
      return {
        prompt: () => (hasEarlier ? changePrompt(members) : levelPrompt(members, "now")),
        runs: same.map(({ run }) => run),
      };
    });
    if (hasEarlier)
      questions.push({ prompt: () => levelPrompt(slots, "before"), runs: [...new Set(plays.map(({ run }) => run))] });

    const answers = await inquiry.answer(questions, later);
    about.sent = answers[0]?.values().next().value?.sent ?? about.sent;
    const answersTo = new Map(coalitions.flatMap((same, index) => same.map((play) => [play, answers[index]])));
    return plays.map((play) => {
      const isEmpty = !answersTo.has(play);
      const share = isEmpty ? 0 : (answersTo.get(play)?.get(play.run)?.score as number) / 100;
      return changed(hasEarlier ? (answers.at(-1)?.get(play.run)?.score as number) / 10 : 0, share);
    });
  }

  return {
    about,
    defaults: { runs: 30, budget: 256, factors: false },
    async read(slots) {
      const inquiry = new Inquiry(server, store, options);
      return { score: (plays, later) => score(slots, plays, inquiry, later) };
    },
    release: async () => undefined,
  };
}
