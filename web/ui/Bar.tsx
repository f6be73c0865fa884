import type { ReactNode } from "react";

export type Extent = readonly [low: number, high: number];

export const extentOf = (values: readonly number[]): Extent => [Math.min(...values), Math.max(...values)];

interface Props {
  /** The values at the two ends of the track. */
  domain: Extent;
  /** It is coloured by whether it rises or falls, unless it is a `level`. */
  bar?: Extent;
  isLevel?: boolean;
  interval?: Extent | null;
  point?: number;
}

/** One line of a chart that is laid out as a list, so that its lines can be read, focused and opened. */
export function Bar({ domain: [low, high], bar, isLevel, interval, point }: Props): ReactNode {
  const share = (size: number): string => `${(100 * size) / (high - low || 1)}%`;
  const over = ([a, b]: Extent) => ({ left: share(Math.min(a, b) - low), width: share(Math.abs(b - a)) });
  return (
    <span className="track" aria-hidden="true">
      {bar && <span className={isLevel ? "level" : bar[1] < bar[0] ? "falls" : "rises"} style={over(bar)} />}
      {interval && interval[0] !== interval[1] && <span className="whisker" style={over(interval)} />}
      {point !== undefined && <span className="point" style={{ left: share(point - low) }} />}
    </span>
  );
}
