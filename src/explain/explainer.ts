import { labelFinder } from "../classify/labels.js";
import type { ZeroShotOptions } from "../classify/zero-shot.js";
import type { Span } from "../document/types.js";
import type { Interval } from "../learn/statistics.js";
import type { Engine } from "../models/engine.js";
import { ModelError } from "../models/errors.js";
import type { Attribution, Play, ShapleyOptions } from "../shapley/types.js";
import { shapleyValues } from "../shapley/values.js";
import { textModelFor } from "./outputs.js";
import { phrasingOf } from "./phrases.js";

export interface ExplainOptions extends Pick<ShapleyOptions, "budget" | "seed"> {
  /** Two labels. The first's probability less the second's is explained too. */
  difference?: readonly string[];
}

export interface PhraseAttribution {
  feature: string;
  /** The text that it is compared with. */
  against: string;
  span: Span;
  value: number;
  interval: Interval;
}

export interface Explanation {
  text: string;
  baselineText: string;
  outputs: { label: string; value: number; baseline: number; attributions: PhraseAttribution[] }[];
  exact: boolean;
  /** How many versions of the text were read. */
  evaluations: number;
}

export interface Explainer {
  engine: Engine;
  explain(text: string, options?: ExplainOptions): Promise<Explanation>;
  release(): Promise<void>;
}

/** Enough to fill passes, and few enough that progress is seen. */
const TEXTS_AT_ONCE = 256;

function placesOf(difference: readonly string[], labels: readonly string[]): [number, number] {
  const [first = -1, second = -1, ...others] = difference.map(labelFinder(labels));
  if (first < 0 || second < 0 || others.length > 0)
    throw new ModelError("input", `a difference needs two of the labels ${labels.join(", ")}`);
  return [first, second];
}

/** Shares a model's outputs for a text among its phrases. */
export async function createExplainer(modelOptions: Partial<ZeroShotOptions> = {}): Promise<Explainer> {
  const { engine, outputsOf, release } = await textModelFor(modelOptions);

  async function explain(template: string, { difference, budget, seed }: ExplainOptions = {}): Promise<Explanation> {
    const { phrases, textOf } = phrasingOf(template);
    const [baselineText = "", text = ""] = [0, 1].map((state) => textOf(new Uint8Array(phrases.length).fill(state)));
    // The whole text is read first, for the labels, so that a wrong one is refused before the rest are read.
    const [whole = []] = await outputsOf([text]);
    const labels = whole.map(([label]) => label);
    const pair = difference && placesOf(difference, labels);
    if (pair) labels.push(pair.map((place) => labels[place]).join(" − "));

    async function values(plays: readonly Play[]): Promise<number[][]> {
      const rows: number[][] = [];
      for (let start = 0; start < plays.length; start += TEXTS_AT_ONCE) {
        modelOptions.onProgress?.({ activity: "explaining", done: start, total: plays.length });
        const texts = plays.slice(start, start + TEXTS_AT_ONCE).map(({ coalition }) => textOf(coalition));
        const others = texts.filter((version) => version !== text);
        const read = (others.length > 0 ? await outputsOf(others) : []).values();
        for (const version of texts)
          rows.push((version === text ? whole : (read.next().value ?? [])).map(([, value]) => value));
      }
      modelOptions.onProgress?.({ activity: "explaining", done: plays.length, total: plays.length });
      return pair ? rows.map((row) => [...row, (row[pair[0]] as number) - (row[pair[1]] as number)]) : rows;
    }

    const idle = phrases.flatMap((phrase, player) => (phrase.text === phrase.baseline ? player : []));
    const result = await shapleyValues({ players: phrases.length, idle, values }, { budget, seed });
    const outputs = result.outputs.map(({ value, baseline, players }, output) => ({
      label: labels[output] as string,
      value,
      baseline,
      attributions: phrases.map((phrase, player) => {
        const { value, interval } = players[player] as Attribution;
        return { feature: phrase.text, against: phrase.baseline, span: phrase.span, value, interval };
      }),
    }));
    return { text, baselineText, outputs, exact: result.exact.players, evaluations: result.evaluations };
  }

  return { engine, explain, release };
}
