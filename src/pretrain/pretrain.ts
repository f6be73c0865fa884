import type { Document, IsoDate } from "../document/types.js";
import { roomIn } from "../models/chunks.js";
import { ModelError } from "../models/errors.js";
import type { Model } from "../models/model.js";
import { chosenModel, DEFAULT_ENCODER } from "../models/options.js";
import { checkTexts } from "../models/texts.js";
import { FineTuning, hashOf, type Trained, type TrainOptions } from "../models/training/fine-tuning.js";
import { recipeOf } from "../models/training/settings.js";
import { type Prose, plainProse } from "../prose/prose.js";
import { Random } from "../tensor/random.js";
import { type Passage, passagesOf } from "./passages.js";
import { type Heads, pretrainingTask } from "./task.js";

export interface PretrainOptions extends TrainOptions {
  /** Adds BERT's next-sentence prediction. */
  nextSentence?: boolean;
}

export interface DatedProse {
  prose: Prose;
  filed: Document["cover"]["filed"];
}

type Corpus = Iterable<string | DatedProse> | AsyncIterable<string | DatedProse>;

/** BERT spent nine tenths of its pretraining at this length. */
const USUAL_TOKENS = 128;
const HELD_OUT_SHARE = 0.05;
const MOST_HELD_OUT = 256;

function headsOf({ architecture, tokenizer, provenance: { name } }: Model, nextSentence = false): Heads {
  const { predictWords, predictNext } = architecture;
  if (!predictWords || tokenizer.maskId === null) {
    throw new ModelError(
      "unsupported",
      `${name} cannot predict masked words; choose a BERT, RoBERTa, Longformer or Nyströmformer`,
    );
  }
  if (nextSentence && !predictNext) {
    throw new ModelError("unsupported", `${name} cannot predict the next sentence; choose a BERT, or leave that out`);
  }
  return { predictWords, predictNext: nextSentence ? predictNext : undefined };
}

/** Each text's passages, less any that came before, and the last day of filing if every text has one. */
async function readCorpus(
  corpus: Corpus,
  { tokenizer }: Model,
  room: number,
): Promise<{ texts: Passage[][]; end?: IsoDate }> {
  const seen = new Set<string>();
  const isNew = ({ ids }: Passage): boolean =>
    ids.some((id) => !tokenizer.specialIds.has(id)) && seen.size < seen.add(hashOf([ids])).size;
  const texts: Passage[][] = [];
  const dates: (IsoDate | null)[] = [];
  for await (const text of corpus) {
    const { prose, filed } = typeof text === "string" ? { prose: plainProse(text), filed: null } : text;
    texts.push((await passagesOf(prose, texts.length, tokenizer, room)).filter(isNew));
    dates.push(filed);
  }
  return { texts, end: dates.includes(null) ? undefined : (dates.sort().at(-1) ?? undefined) };
}

/** Passages are held out from as few texts as possible, because a filing repeats itself. */
function holdOut(texts: readonly Passage[][], seed: number): Record<"train" | "validation", Passage[]> {
  const passages = new Random(seed, "held out").shuffled(texts).flat();
  if (passages.length < 2) throw new ModelError("input", "there is too little prose to train on; give more filings");
  const count = Math.min(Math.ceil(passages.length * HELD_OUT_SHARE), MOST_HELD_OUT);
  return { train: passages.slice(count), validation: passages.slice(0, count) };
}

/** Continues a model's masked-word training on some texts, and saves it in `out`. */
export async function pretrain(corpus: Corpus, given: PretrainOptions): Promise<Trained> {
  checkTexts(corpus);
  const recipe = recipeOf(given, { epochs: 1, validateEvery: 200 });
  const model = await chosenModel(given, DEFAULT_ENCODER);
  const heads = headsOf(model, given.nextSentence);
  const chunkTokens = given.chunkTokens ?? Math.min(USUAL_TOKENS, model.architecture.maxTokens);
  const room = roomIn(model, { chunkTokens }, heads.predictNext && new Int32Array());
  const { texts, end } = await readCorpus(corpus, model, room);
  const splits = holdOut(texts, recipe.seed);

  const dataHash = hashOf(texts.flat().map(({ ids }) => ids));
  const head = { kind: heads.predictNext ? "ForPreTraining" : "ForMaskedLM" } as const;
  const options = {
    ...given,
    chunkTokens,
    dataEnd: given.dataEnd && end && end > given.dataEnd ? end : (given.dataEnd ?? end),
  };
  const tuning = new FineTuning(model, { task: "pretrain", recipe, dataHash, head }, options);
  return tuning.run(await pretrainingTask(tuning, heads, splits));
}
