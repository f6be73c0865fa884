import { distinctLabels } from "../../classify/labels.js";
import { createEmbedder } from "../../embed/embedder.js";
import { cosine, indexOfLargest } from "../../learn/vectors.js";
import type { Engine } from "../../models/engine.js";
import { DEFAULT_SMALL_ENCODER } from "../../models/options.js";
import { wordsOf } from "../changes/matching.js";
import { RiskError } from "../errors.js";
import type { SentenceOptions } from "../local/sentence-vectors.js";
import type { RiskOutline } from "../outline/types.js";
import { HEADING_SETS, type UnifiedHeading } from "./sets.js";

export interface Unifier {
  engine: Engine;
  /** The same factors under the unified headings, every one of which is listed, even if empty. */
  unify(outline: RiskOutline): Promise<RiskOutline>;
  release(): Promise<void>;
}

const MOST_HEADINGS = 100;
const FILLER = /^(?:risks?|factors?|related|relating|associated|to|with|our|the|of|and|matters)$/;
/** Filers put anything under these. */
const VAGUE = /^(?:business|general|other|company|industry|operations|operational|operating)$/;
const CATCH_ALL = /^(?:others?|miscellaneous)$/;
/** A title less like every topic than this goes to the catch-all, if there is one. */
const LEAST_LIKENESS = 0.25;

/** Nearly every title ends by saying that the business could suffer, which would make them all alike. */
const CONSEQUENCE =
  /(?:,? (?:which|that|and))? (?:could|may|might|can|would|will) (?:\w+ ){0,4}?(?:(?:adverse|negative)\w* (?:affect|impact|effect)|harm|hurt)\b.*/i;
const SHORTEST_CAUSE = 20;

function causeIn(title: string): string {
  const cause = title.replace(CONSEQUENCE, "");
  return cause.length >= SHORTEST_CAUSE ? cause : title;
}

const subjectOf = (title: string | null): string[] => wordsOf(title ?? "").filter((word) => !FILLER.test(word));

/** The one unified heading that contains all of the filer's, or -1. */
function containing(title: string | null, subjects: readonly string[][]): number {
  const words = subjectOf(title);
  const same = subjects.findIndex((subject) => words.length > 0 && subject.join() === words.join());
  const holders = subjects.flatMap((subject, index) => (words.every((word) => subject.includes(word)) ? index : []));
  if (same >= 0 || holders.length !== 1 || words.every((word) => VAGUE.test(word))) return same;
  return holders[0] as number;
}

function headingsOf(choice: keyof typeof HEADING_SETS | readonly (string | UnifiedHeading)[]): UnifiedHeading[] {
  if (typeof choice === "string") {
    if (Object.hasOwn(HEADING_SETS, choice)) return HEADING_SETS[choice];
    throw new RiskError("input", `there is no set of headings named ${choice}; choose bank or general, or give a list`);
  }
  const headings = choice.map((heading) => (typeof heading === "string" ? { title: heading } : heading));
  const distinct = distinctLabels(headings.map(({ title }) => title).filter((title) => title.trim()));
  if (distinct.length < Math.max(headings.length, 2) || headings.length > MOST_HEADINGS)
    throw new RiskError("input", `give from 2 to ${MOST_HEADINGS} headings, none of them empty or repeated`);
  return headings;
}

/** A heading that lies within a unified one moves whole. Other factors are placed by their titles (the paper's §4.6). */
export async function createUnifier(
  choice: keyof typeof HEADING_SETS | readonly (string | UnifiedHeading)[],
  options: SentenceOptions = {},
): Promise<Unifier> {
  const unified = headingsOf(choice);
  const { engine, embed, release } = await createEmbedder({
    ...options,
    model: options.model ?? DEFAULT_SMALL_ENCODER,
  });
  const vectorsOf = async (texts: readonly string[]): Promise<(Float32Array | undefined)[]> =>
    (await embed(texts)).map(({ chunks }) => chunks[0]?.vector);
  const subjects = unified.map(({ title }) => subjectOf(title));
  const catchAll = subjects.findIndex((words) => CATCH_ALL.test(words.join(" ")));
  const topics: Float32Array[][] = [];
  for (const [index, { title, topics: given }] of unified.entries()) {
    const phrases = given?.length ? given : index === catchAll ? [] : [title];
    topics.push((await vectorsOf(phrases)).filter((vector) => !!vector));
  }

  function nearest(title: Float32Array | undefined): number {
    const likeness = topics.map((vectors) =>
      Math.max(-1, ...vectors.map((topic) => (title ? cosine(title, topic) : 0))),
    );
    return catchAll >= 0 && Math.max(...likeness) < LEAST_LIKENESS ? catchAll : indexOfLargest(likeness);
  }

  async function unify(outline: RiskOutline): Promise<RiskOutline> {
    if (outline.status !== "found") return outline;
    const placed = outline.headings.flatMap(({ title, factors }) => {
      const whole = containing(title, subjects);
      return factors.map((factor) => ({ factor, whole }));
    });
    const titles = await vectorsOf(placed.map(({ factor }) => causeIn(factor.title)));
    const places = placed.map(({ whole }, index) => (whole >= 0 ? whole : nearest(titles[index])));
    const headings = unified.map(({ title }, heading) => ({
      title,
      span: null,
      factors: placed.filter((_, index) => places[index] === heading).map(({ factor }) => factor),
    }));
    return { ...outline, headings };
  }

  return { engine, unify, release };
}
