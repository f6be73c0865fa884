import { groupBy } from "../../collections.js";
import { whitening } from "../../learn/covariance.js";
import { nearestAmong } from "../../learn/neighbours.js";
import { sampleDeviation } from "../../learn/statistics.js";
import { centroid, mean, minus, norm } from "../../learn/vectors.js";
import type { Fit, View } from "./types.js";

export const NEIGHBOURS = 10;

/** Sun et al. (2022): the distance to the tenth nearest training vector, with all of length 1. */
export const knn =
  (view: View): Fit =>
  ({ train }) => {
    const nearest = nearestAmong(
      train.map((views) => views[view]),
      NEIGHBOURS,
    );
    return (views) => Math.sqrt(Math.max(2 - 2 * (nearest(views[view]).at(-1)?.similarity as number), 0));
  };

/** Lee et al. (2018): the distance to the nearest class's mean, under one covariance for all classes. */
export const mahalanobis =
  (view: View, shrinkage?: number): Fit =>
  ({ train, labels }) => {
    const classes = [...groupBy(train.entries(), ([row]) => labels[row]).values()].map((members) => {
      const vectors = members.map(([, views]) => views[view]);
      return { vectors, centre: centroid(vectors) };
    });
    const centred = classes.flatMap(({ vectors, centre }) => vectors.map((vector) => minus(vector, centre)));
    const whiten = whitening(centred, shrinkage);
    const centres = classes.map(({ centre }) => whiten(centre));
    return (views) => {
      const point = whiten(views[view]);
      return Math.min(...centres.map((centre) => norm(minus(point, centre))));
    };
  };

/** Chen et al. (2023): the mean of the Mahalanobis scores before and after fine-tuning, each standardised. */
export const gnome: Fit = (familiar) => {
  const parts = (["pretrained", "first"] as const).map((view) => {
    const distance = mahalanobis(view)(familiar);
    const usual = familiar.validation.map((views) => distance(views) ** 2);
    return { distance, centre: mean(usual), spread: sampleDeviation(usual) || 1 };
  });
  return (views) => mean(parts.map(({ distance, centre, spread }) => (distance(views) ** 2 - centre) / spread));
};
