import { CholeskyDecomposition, EigenvalueDecomposition, Matrix } from "ml-matrix";
import { dot, mean, sum, type Vector } from "./vectors.js";

/** Keeps a covariance invertible even if its rows are all alike. */
const LEAST_SHRINKAGE = 1e-9;
const LEAST_VARIANCE = 1e-20;

/** The mean of the rows' outer products, which is their covariance if they are centred. */
function secondMoments(rows: readonly Vector[]): Matrix {
  const columns = Array.from(rows[0] as Vector, (_, column) => Float64Array.from(rows, (row) => row[column] as number));
  const moments = new Matrix(columns.length, columns.length);
  columns.forEach((one, row) => {
    for (let column = 0; column <= row; column++) {
      const moment = dot(one, columns[column] as Float64Array) / rows.length;
      moments.set(row, column, moment).set(column, row, moment);
    }
  });
  return moments;
}

/** How far towards a multiple of the identity a covariance is best moved (Ledoit and Wolf, 2004). */
function bestShrinkage(centred: readonly Vector[], covariance: Matrix): number {
  const squares = covariance.norm("frobenius") ** 2;
  const noise = (mean(centred.map((row) => dot(row, row) ** 2)) - squares) / centred.length;
  const spread = squares - covariance.trace() ** 2 / covariance.rows;
  return spread > 0 ? Math.min(Math.max(noise / spread, LEAST_SHRINKAGE), 1) : 1;
}

/**
 * Gives the map after which Euclidean distances are Mahalanobis distances under the covariance of `centred`. Shrinkage
 * keeps that sound with fewer rows than dimensions. Its default is Ledoit and Wolf's.
 */
export function whitening(centred: readonly Vector[], shrinkage?: number): (vector: Vector) => Float64Array {
  const covariance = secondMoments(centred);
  const share = shrinkage ?? bestShrinkage(centred, covariance);
  const sphere = Matrix.eye(
    covariance.rows,
    covariance.rows,
    share * Math.max(mean(covariance.diag()), LEAST_VARIANCE),
  );
  const lower = new CholeskyDecomposition(covariance.mul(1 - share).add(sphere)).lowerTriangularMatrix;
  const rows = lower.to2DArray().map((row, index) => Float64Array.from(row.slice(0, index)));
  const diagonal = lower.diag();
  return (vector) => {
    const solved = new Float64Array(rows.length);
    rows.forEach((row, index) => {
      solved[index] = ((vector[index] as number) - dot(row, solved)) / (diagonal[index] as number);
    });
    return solved;
  };
}

/** Gives the lengths of a vector's parts inside and outside the span of the rows' `count` principal axes. */
export function principalParts(
  rows: readonly Vector[],
  count: number,
): (vector: Vector) => { inside: number; outside: number } {
  const { eigenvectorMatrix } = new EigenvalueDecomposition(secondMoments(rows), { assumeSymmetric: true });
  // They come in rising order of their eigenvalues.
  const axes = eigenvectorMatrix
    .transpose()
    .to2DArray()
    .slice(-count)
    .map((axis) => Float64Array.from(axis));
  return (vector) => {
    const squares = sum(axes.map((axis) => dot(axis, vector) ** 2));
    return { inside: Math.sqrt(squares), outside: Math.sqrt(Math.max(dot(vector, vector) - squares, 0)) };
  };
}
