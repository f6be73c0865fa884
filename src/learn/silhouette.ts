import { groupBy } from "../collections.js";
import { centroid, dot, mean, unit, type Vector } from "./vectors.js";

/** The mean silhouette (Rousseeuw, 1987) by cosine distance: near 1 if the classes are tight and far apart. */
export function silhouette(vectors: readonly Vector[], labels: readonly number[]): number {
  // The mean cosine to a class is the product with the centroid of its directions, so no pair need be compared.
  const classes = [...groupBy(vectors.keys(), (row) => labels[row]).values()].map((rows) => {
    const directions = rows.map((row) => unit(vectors[row] as Vector));
    return { directions, centre: centroid(directions) };
  });
  if (classes.length < 2) return 0;
  const scores = classes.flatMap((own) =>
    own.directions.map((direction, _, { length }) => {
      const within = ((1 - dot(direction, own.centre)) * length) / (length - 1);
      const between = Math.min(...classes.flatMap((other) => (other === own ? [] : 1 - dot(direction, other.centre))));
      return length > 1 ? (between - within) / Math.max(within, between) || 0 : 0;
    }),
  );
  return mean(scores);
}
