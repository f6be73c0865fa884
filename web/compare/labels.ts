/** A dot and the name to put beside it, in pixels. */
export interface Named {
  x: number;
  y: number;
  length: number;
}

export type Side = "start" | "end";

export const LABEL_OFFSET = 13;
const [LINE, DOT] = [12, 7];

type Stretch = [y: number, from: number, to: number];

const meet = ([y, from, to]: Stretch, other: Stretch): boolean =>
  Math.abs(y - other[0]) < LINE && from < other[2] && other[1] < to;

/** Anchors each name to the right of its dot, or else to the left. Null where either would cover something. */
export function sidesOf(points: readonly Named[], leftEdge: number): (Side | null)[] {
  const taken = points.map(({ x, y }): Stretch => [y, x - DOT, x + DOT]);
  return points.map(({ x, y, length }) => {
    const places: [Side, Stretch][] = [
      ["start", [y, x + LABEL_OFFSET, x + LABEL_OFFSET + length]],
      ["end", [y, x - LABEL_OFFSET - length, x - LABEL_OFFSET]],
    ];
    const free = places.find(([, place]) => place[1] >= leftEdge && !taken.some((other) => meet(place, other)));
    if (free) taken.push(free[1]);
    return free?.[0] ?? null;
  });
}
