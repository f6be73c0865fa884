import { addScaled, dot } from "./vectors.js";

/** Returns the function's value at `point`, and writes its gradient there. */
export type Objective = (point: Float64Array, gradient: Float64Array) => number;

interface Correction {
  step: Float64Array;
  gradientChange: Float64Array;
  curvature: number;
}

const MEMORY = 10;
const MOST_ITERATIONS = 500;
const SUFFICIENT_DECREASE = 1e-4;

/** The two-loop recursion: the gradient times an estimate of the inverse Hessian. */
function ascentDirection(gradient: Float64Array, history: readonly Correction[]): Float64Array {
  let direction = gradient.slice();
  const factors = history.toReversed().map(({ step, gradientChange, curvature }) => {
    const factor = dot(step, direction) / curvature;
    addScaled(direction, -factor, gradientChange);
    return factor;
  });
  const last = history.at(-1);
  const scale = last ? last.curvature / dot(last.gradientChange, last.gradientChange) : dot(gradient, gradient) ** -0.5;
  direction = direction.map((value) => value * scale);
  for (const { step, gradientChange, curvature } of history) {
    addScaled(direction, (factors.pop() as number) - dot(gradientChange, direction) / curvature, step);
  }
  return direction;
}

/** L-BFGS from the origin, for a smooth and strictly convex function. Stops when a step gains less than `tolerance`, relatively. */
export function minimise(objective: Objective, size: number, tolerance: number): Float64Array {
  let point: Float64Array = new Float64Array(size);
  let gradient = new Float64Array(size);
  let value = objective(point, gradient);
  const history: Correction[] = [];
  for (let iteration = 0; iteration < MOST_ITERATIONS && dot(gradient, gradient) > 0; iteration++) {
    const direction = ascentDirection(gradient, history);
    const slope = dot(direction, gradient);
    const nextGradient = new Float64Array(size);
    let next: Float64Array;
    let nextValue: number;
    let length = 2;
    do {
      length /= 2;
      next = addScaled(point.slice(), -length, direction);
      nextValue = objective(next, nextGradient);
    } while (nextValue > value - SUFFICIENT_DECREASE * length * slope && length > Number.EPSILON);
    if (value - nextValue <= tolerance * Math.abs(value)) return next;

    const step = addScaled(next.slice(), -1, point);
    const gradientChange = addScaled(nextGradient.slice(), -1, gradient);
    if (history.push({ step, gradientChange, curvature: dot(step, gradientChange) }) > MEMORY) history.shift();
    [point, gradient, value] = [next, nextGradient, nextValue];
  }
  return point;
}
