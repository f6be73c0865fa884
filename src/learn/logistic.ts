import { minimise } from "./minimise.js";

/** Each feature once, by name. A feature that is absent is zero. */
export type Features = Iterable<readonly [name: string, value: number]>;

export interface Example {
  features: Features;
  /** A number is the probability to aim for. */
  label: boolean | number;
  weight: number;
  /** Log-odds that another model has already given it, to which the fitted one adds. */
  offset?: number;
}

export interface LogisticModel {
  bias: number;
  weights: ReadonlyMap<string, number>;
}

export interface LogisticOptions {
  /** The loss is the weighted sum of log losses plus `penalty / 2` times the squared weights. The bias is free. */
  penalty: number;
  /** Which features get a weight. By default, all. */
  keep?: (feature: string) => boolean;
  /** Default: true. */
  hasBias?: boolean;
  tolerance?: number;
}

export const sigmoid = (score: number): number => 1 / (1 + Math.exp(-score));
export const logit = (chance: number): number => Math.log(chance / (1 - chance));
/** `log(1 + exp(score))`, without overflow. */
const softplus = (score: number): number => Math.max(score, 0) + Math.log1p(Math.exp(-Math.abs(score)));

/** What some features add to the log-odds. */
export function weigh({ weights }: LogisticModel, features: Features): number {
  let sum = 0;
  for (const [name, value] of features) sum += (weights.get(name) ?? 0) * value;
  return sum;
}

export function probability(model: LogisticModel, features: Features): number {
  return sigmoid(model.bias + weigh(model, features));
}

export function fitLogistic(examples: readonly Example[], options: LogisticOptions): LogisticModel {
  const { penalty, keep = () => true, hasBias = true, tolerance = 1e-6 } = options;
  // Position 0 is the bias.
  const positions = new Map<string, number>();
  const rows = examples.map(({ features, label, weight, offset = 0 }) => {
    const indexes = [0];
    const values = [Number(hasBias)];
    for (const [name, value] of features) {
      if (!keep(name)) continue;
      if (!positions.has(name)) positions.set(name, positions.size + 1);
      indexes.push(positions.get(name) as number);
      values.push(value);
    }
    return {
      indexes: Int32Array.from(indexes),
      values: Float64Array.from(values),
      label: Number(label),
      weight,
      offset,
    };
  });

  const loss = (point: Float64Array, gradient: Float64Array): number => {
    let total = 0;
    point.forEach((weight, position) => {
      gradient[position] = position === 0 ? 0 : penalty * weight;
      if (position > 0) total += (penalty * weight * weight) / 2;
    });
    for (const { indexes, values, label, weight, offset } of rows) {
      let score = offset;
      for (let at = 0; at < indexes.length; at++)
        score += (point[indexes[at] as number] as number) * (values[at] as number);
      total += weight * (softplus(score) - label * score);
      const error = weight * (sigmoid(score) - label);
      for (let at = 0; at < indexes.length; at++) {
        const position = indexes[at] as number;
        gradient[position] = (gradient[position] as number) + error * (values[at] as number);
      }
    }
    return total;
  };

  const best = minimise(loss, positions.size + 1, tolerance);
  const weights = new Map(Array.from(positions, ([name, position]) => [name, best[position] as number]));
  return { bias: best[0] as number, weights };
}
