import type { Rows } from "../../learn/regression/sparse.js";
import type { Head, HeadWeights } from "../head/head.js";
import type { HeadInput } from "../head/network.js";
import { type Case, type Scaling, standardised, unscaled } from "./cases.js";
import { type Regressor, regress } from "./regressors.js";
import type { ByMethod, Method } from "./table.js";
import { denseRows, joinColumns, numbersRows, type WordView, wordFeatures } from "./views.js";

/** Which columns a method's regressor sees beside the given numbers. */
export interface View {
  hasCompanyMean?: boolean;
  words?: WordView;
  /** Of the text's features, whether of words or of the head. */
  factor?: number;
}

export interface FittedMethod extends View {
  /** Null where FETILDA's own output layer is used. */
  regressor: Regressor | null;
}

/** Every method, fitted for one target. It is plain data. */
export interface Fitted {
  scaling: Scaling;
  head: HeadWeights;
  methods: ByMethod<FittedMethod>;
}

export function headInput(scaling: Scaling, row: Case): HeadInput {
  return { chunks: row.chunks, vectors: row.vectors, numbers: standardised(scaling, row).slice(0, -1) };
}

export function wordRows(words: WordView, cases: readonly Case[]): Rows {
  return {
    count: cases.length,
    width: words.weights.length,
    at: (row) => wordFeatures(words, (cases[row] as Case).terms()),
  };
}

/** `text` is the head's features, for a view that has no words. */
export function rowsFor(view: View, scaling: Scaling, cases: readonly Case[], text?: Rows): Rows {
  const numbers = numbersRows(
    cases.map((row) => standardised(scaling, row).slice(0, view.hasCompanyMean ? undefined : -1)),
  );
  const features = view.words ? wordRows(view.words, cases) : text;
  return features ? joinColumns(numbers, features, view.factor as number) : numbers;
}

/** The methods' forecasts, in the target's own units. `head` must hold the fitted weights. */
export async function predictWith(
  { scaling, methods }: Omit<Fitted, "head">,
  head: Head,
  cases: readonly Case[],
  wanted: readonly Method[],
): Promise<ByMethod<number[]>> {
  const found: ByMethod<number[]> = {};
  async function outputsOf(method: Method): Promise<number[]> {
    const { regressor, ...view } = methods[method] as FittedMethod;
    const readings = method === "fetilda" ? await head.read(cases.map((row) => headInput(scaling, row))) : null;
    if (!regressor) return (readings ?? []).map(({ output }) => output);
    const features = readings ? denseRows(readings.map(({ features }) => features)) : undefined;
    return regress(regressor, rowsFor(view, scaling, cases, features));
  }
  async function compute(method: Method): Promise<number[]> {
    if (method === "copy")
      return cases.map(({ given: [last] }) => (Number.isNaN(last) ? scaling.centres[0] : last) as number);
    if (method !== "blend") return (await outputsOf(method)).map((output) => unscaled(scaling, output));
    const [text, words] = [await forecastsOf("fetilda"), await forecastsOf("tf-idf")];
    return text.map((value, row) => (value + (words[row] as number)) / 2);
  }
  async function forecastsOf(method: Method): Promise<number[]> {
    found[method] ??= await compute(method);
    return found[method];
  }
  for (const method of wanted) await forecastsOf(method);
  return found;
}

export const methodsOf = ({ methods }: Pick<Fitted, "methods">): Method[] => [
  "copy",
  ...(Object.keys(methods) as Method[]),
  "blend",
];
