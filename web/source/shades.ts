import type { Span } from "../api/types.js";

/** `strength` is from -1, for what lowers an answer most, to 1, for what raises it most. */
export interface Shade {
  span: Span;
  strength: number;
}

const LEVELS = 5;
const [RAISES, LOWERS] = ["226 84 66", "52 132 220"];
const DEEPEST = 0.45;

export const levelOf = (strength: number): number => Math.round(strength * LEVELS);
export const SHADE_LEVELS: readonly number[] = Array.from({ length: 2 * LEVELS + 1 }, (_, at) => at - LEVELS);
export const shadeColour = (level: number): string =>
  `rgb(${level > 0 ? RAISES : LOWERS} / ${(DEEPEST * Math.abs(level)) / LEVELS})`;

/** Gives each value's strength beside the largest. */
export function strengthAmong(values: readonly number[]): (value: number) => number {
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return (value) => (largest > 0 ? value / largest : 0);
}
