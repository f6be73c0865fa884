/** What a factor weighs at each whole severity. */
const WEIGHTS = [0.02, 0.06, 0.35, 3];

/** Between whole severities it rises geometrically. */
export function weightOf(severity: number): number {
  const below = Math.min(Math.floor(severity), WEIGHTS.length - 2);
  const [low, high] = WEIGHTS.slice(below) as [number, number];
  return low * (high / low) ** (severity - below);
}

/** Weights combine as independent risks do, by their squares, so the worst count most and length counts little. */
export function scoreOf(weights: readonly number[]): number {
  const total = Math.sqrt(weights.reduce((sum, weight) => sum + weight ** 2, 0));
  return (10 * total) / (1 + total);
}
