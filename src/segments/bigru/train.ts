import { logSumExp, mean } from "../../learn/vectors.js";
import { ModelError } from "../../models/errors.js";
import { Scope } from "../../models/layers/scope.js";
import { loadModel } from "../../models/model.js";
import { type LoopOptions, type Outcome, type Task, train } from "../../models/training/loop.js";
import { type Recipe, recipeOf } from "../../models/training/settings.js";
import { Weights } from "../../models/weights.js";
import { compileGradients } from "../../tensor/gradient-sums.js";
import { Inputs } from "../../tensor/inputs.js";
import { crossEntropy } from "../../tensor/losses.js";
import { Random } from "../../tensor/random.js";
import { STATISTICS } from "./batch-norm.js";
import { type BiGru, compileInference, logOddsOf, tokensFor } from "./model.js";
import { EMBEDDING_WIDTH, EMBEDDINGS, NORM, spotNetwork, type Tokens } from "./network.js";
import { buildVocabulary, type LabelledPath } from "./vocabulary.js";
import { readWordVectors, type WordVectors } from "./word-vectors.js";

export interface BiGruOptions extends Partial<Recipe>, Pick<LoopOptions, "threads" | "onValidation"> {
  /** A text file of word vectors, such as GloVe's, from which the embeddings start. Default: random ones. */
  vectors?: string;
  /** A pretrained encoder, whose contextual vectors stand in for the embeddings. */
  encoder?: string;
  /** How many companies must use a word outside segments for it to go unmasked. Default: 2. SPot's is 1. */
  leastCompanies?: number;
}

type Example = Tokens & LabelledPath;

/** Table 3 gives the epochs and the rate. */
const PAPER: Partial<Recipe> = { epochs: 30, learningRate: 0.001, batchSize: 64, warmup: 0, weightDecay: 0 };
const VALIDATION_SHARE = 0.15;
const MOMENTUM = 0.1;
const DEVIATION = 0.1;

/** Early stopping must also judge by companies that training has not seen. */
function validationCompanies(examples: readonly LabelledPath[], seed: number): Set<string> {
  const companies = [...new Set(examples.map(({ company }) => company))].sort();
  if (companies.length < 2)
    throw new ModelError("input", "the headers come from fewer than two companies; give more filings");
  const count = Math.ceil(VALIDATION_SHARE * companies.length);
  return new Set(new Random(seed, "validation").shuffled(companies).slice(0, count));
}

function startFrom({ width, vectors }: WordVectors, { vocabulary, weights }: BiGru): void {
  const table = weights.floats(`${EMBEDDINGS}.weight`);
  for (const [id, word] of vocabulary.entries()) table.set(vectors.get(word) ?? [], id * width);
}

function followBatch({ weights }: BiGru, statistics: readonly Float32Array[]): void {
  for (const [index, name] of STATISTICS.entries()) {
    const running = weights.floats(`${NORM}.${name}`);
    running.set(running.map((value, at) => value + MOMENTUM * ((statistics[index]?.[at] as number) - value)));
  }
}

/** Trains SPot's classifier, and keeps the epoch with the least loss on some companies that are set aside. */
export async function trainBiGru(
  labelled: readonly LabelledPath[],
  options: BiGruOptions = {},
): Promise<Outcome & { model: BiGru }> {
  if (options.vectors && options.encoder)
    throw new ModelError("input", "word vectors and an encoder do the same job; give one of them");
  const recipe = recipeOf(options, PAPER);
  const setAside = validationCompanies(labelled, recipe.seed);
  const isLearned = ({ company }: LabelledPath): boolean => !setAside.has(company);
  const vocabulary = buildVocabulary(labelled.filter(isLearned), options.leastCompanies ?? 2);
  const start = options.vectors ? await readWordVectors(options.vectors, new Set(vocabulary)) : null;
  const encoder = options.encoder ? await loadModel(options.encoder) : null;
  const sizes = encoder
    ? { words: null, width: encoder.architecture.width }
    : { words: vocabulary.length, width: start?.width ?? EMBEDDING_WIDTH };
  const model: BiGru = { vocabulary, sizes, encoder, weights: new Weights("the header classifier") };

  const paths = labelled.map(({ path }) => path);
  const tokens = await tokensFor(model, paths, options);
  const examples = labelled.map((example, index): Example => ({ ...example, ...(tokens[index] as Tokens) }));
  const validation = examples.filter((example) => !isLearned(example));

  const mode = { trains: () => true, dropsOut: () => true, initialises: () => recipe.seed, deviation: DEVIATION };
  const inputs = new Inputs<readonly Example[]>();
  const { logits, statistics } = spotNetwork(new Scope(model.weights, mode), inputs, sizes, true);
  if (start) startFrom(start, model);
  const loss = crossEntropy(logits, inputs, (batch) =>
    batch.map(({ isSegment }) => ({ label: Number(isSegment), weight: 1 / batch.length })),
  );
  // The running statistics count as parameters, so that the loop keeps those of the best epoch too.
  const parameters = [...model.weights.held.values()];
  const gradients = await compileGradients({ output: loss, parameters, read: [loss, ...statistics] }, options);
  const inference = await compileInference(model, options);
  const task: Task<Example> = {
    parameters,
    examples: examples.filter(isLearned),
    async learn(batch, seed, sums) {
      const [value, ...seen] = await gradients.run(batch, seed, sums);
      followBatch(model, seen);
      return value?.[0] as number;
    },
    async validate() {
      const logOdds = await logOddsOf(inference, validation);
      return { loss: mean(logOdds.map((odds, index) => logSumExp([0, validation[index]?.isSegment ? -odds : odds]))) };
    },
  };
  try {
    return { ...(await train(task, recipe, null, options)), model };
  } finally {
    await Promise.all([gradients.release(), inference.release()]);
  }
}
