import { addScaled, dot } from "../vectors.js";

const MOST_ITERATIONS = 500;
/** Of the residual's length, relatively. */
const TOLERANCE = 1e-6;

/** Conjugate gradients, for a symmetric matrix with no negative eigenvalue, which is known only by its products. */
export function solve(times: (x: Float64Array) => Float64Array, wanted: Float64Array): Float64Array {
  const solution = new Float64Array(wanted.length);
  const [residual, direction] = [wanted.slice(), wanted.slice()];
  let error = dot(residual, residual);
  const enough = error * TOLERANCE ** 2;
  for (let iteration = 0; iteration < MOST_ITERATIONS && error > enough; iteration++) {
    const moved = times(direction);
    const length = error / dot(direction, moved);
    addScaled(solution, length, direction);
    addScaled(residual, -length, moved);
    const before = error;
    error = dot(residual, residual);
    for (let at = 0; at < solution.length; at++)
      direction[at] = (residual[at] as number) + (error / before) * (direction[at] as number);
  }
  return solution;
}
