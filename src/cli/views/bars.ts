import type { Interval } from "../../learn/statistics.js";

const WIDTH = 20;

export function signed(value: number, digits: number): string {
  const size = Math.abs(value).toFixed(digits);
  return Number(size) === 0 ? size : `${value < 0 ? "−" : "+"}${size}`;
}

export const margin = ([low, high]: Interval, digits: number): string =>
  high > low ? `±${((high - low) / 2).toFixed(digits)}` : "";

/** Bars of equal width, to one scale. Those below zero reach left. */
export function barsOf(values: readonly number[]): string[] {
  const [lowest, highest] = [Math.min(0, ...values), Math.max(0, ...values)];
  const cells = (value: number): number => Math.round((WIDTH * Math.abs(value)) / (highest - lowest || 1));
  return values.map((value) => {
    const start = cells(lowest) - (value < 0 ? cells(value) : 0);
    return `${" ".repeat(start)}${(value < 0 ? "░" : "█").repeat(cells(value))}`.padEnd(WIDTH + 1);
  });
}
