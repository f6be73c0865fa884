/** What a factor weighs at each whole severity. One in distress outweighs any number that a filing has of the first. */
const WEIGHTS = [0.002, 0.012, 0.12, 3];

/** Between whole severities it rises geometrically. */
export function weightOf(severity: number): number {
  const below = Math.min(Math.floor(severity), WEIGHTS.length - 2);
  const [low, high] = WEIGHTS.slice(below) as [number, number];
  return low * (high / low) ** (severity - below);
}

/** Every factor raises it, each by less than the one before, and it never reaches 10. */
export const scoreOf = (totalWeight: number): number => (10 * totalWeight) / (1 + totalWeight);
