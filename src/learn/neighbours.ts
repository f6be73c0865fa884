import { dot, unit, type Vector } from "./vectors.js";

export interface Near {
  index: number;
  similarity: number;
}

/** Gives a search for the `count` rows with the largest cosine to a vector, nearest first. */
export function nearestAmong(rows: readonly Vector[], count: number): (vector: Vector) => Near[] {
  const directions = rows.map(unit);
  return (vector) => {
    const direction = unit(vector);
    const nearest: Near[] = [];
    directions.forEach((other, index) => {
      const similarity = dot(direction, other);
      if (similarity <= (nearest[count - 1]?.similarity ?? Number.NEGATIVE_INFINITY)) return;
      nearest.splice(nearest.findLastIndex((near) => near.similarity >= similarity) + 1, 0, { index, similarity });
      nearest.splice(count);
    });
    return nearest;
  };
}
