// Times the built library on one job. Usage: time-models.js JOB.json. bench/peers/time_models.py is its twin.
import { readFileSync } from "node:fs";
import {
  createEmbedder,
  createExplainer,
  createLocalScorer,
  createZeroShot,
  evaluateClassifier,
  explainRisk,
  loadClassifier,
  readDocument,
  readRiskOutline,
  trainClassifier,
  trainForecaster,
} from "tenkay";

const now = () => performance.now() / 1000;

const TASKS = {
  async embed({ texts, ...options }) {
    const embedder = await createEmbedder({ ...options, cache: false });
    await embedder.embed(["Warm up."]);
    const started = now();
    const tokens = (await embedder.embed(texts)).reduce((sum, embedding) => sum + embedding.tokens, 0);
    return { seconds: now() - started, tokens, precision: embedder.engine.precision };
  },

  async zeroShot({ texts, ...options }) {
    const labeller = await createZeroShot(options);
    await labeller.label(["Warm up."]);
    const started = now();
    const probabilities = await labeller.label(texts);
    return { seconds: now() - started, probabilities, precision: labeller.engine.precision };
  },

  async explain({ text, output, ...options }) {
    const explainer = await createExplainer(options);
    await explainer.explain("Warm up.");
    const started = now();
    const { attributions } = (await explainer.explain(`${text}.`)).outputs.find(({ label }) => label === output);
    return { seconds: now() - started, probabilities: [attributions.map(({ value }) => value)] };
  },

  /** Scoring is the scorer's reading of every factor, and one coalition. */
  async risk({ path, explains }) {
    const outline = readRiskOutline(await readDocument(path));
    const slots = outline.headings.flatMap(({ factors }) => factors.map((now) => ({ now, before: null })));
    const scorer = await createLocalScorer({ cache: false });
    await scorer.read([{ now: { title: "Warm up.", text: "" } }]);
    const started = now();
    if (explains) await explainRisk(outline, scorer);
    else (await scorer.read(slots)).score([{ coalition: new Uint8Array(slots.length).fill(1) }]);
    return { seconds: now() - started };
  },

  async step({ rows, steps, ...options }) {
    const starts = [];
    const onProgress = ({ activity, done }) => activity === "training" && done < steps && starts.push(now());
    await trainClassifier(rows, { ...options, maxSteps: steps, onProgress, onValidation: () => starts.push(now()) });
    const times = starts.slice(1).map((start, index) => start - starts[index]);
    return { seconds: times.sort((a, b) => a - b)[times.length >> 1] };
  },

  async fineTune({ rows, ...options }) {
    const started = now();
    await trainClassifier(rows, options);
    const seconds = now() - started;
    const test = rows.filter(({ split }) => split === "test");
    return { seconds, accuracy: (await evaluateClassifier(await loadClassifier(options.out), test)).accuracy };
  },

  async sweep({ rows, ...options }) {
    const started = now();
    await trainForecaster(rows, {
      ...options,
      patience: options.epochs,
      keepOverlap: true,
      focus: false,
      cache: false,
    });
    return { seconds: now() - started };
  },

  async predict({ model, texts }) {
    const predictions = await (await loadClassifier(model)).predict(texts);
    return { probabilities: predictions.map(({ probabilities }) => probabilities) };
  },
};

const { task, ...job } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const result = await TASKS[task](job);
console.log(JSON.stringify({ ...result, megabytes: (process.resourceUsage().maxRSS * 1024) / 1e6 }));
