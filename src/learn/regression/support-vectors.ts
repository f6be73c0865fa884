/** As LIBSVM's, on the gap between the most and least that a multiplier could gain. */
const TOLERANCE = 1e-3;
const MOST_STEPS_PER_ROW = 200;

export interface Dual {
  coefficients: Float64Array;
  bias: number;
}

/**
 * ε-insensitive regression by sequential minimal optimisation (Fan, Chen and Lin, 2005). Each row's two multipliers are
 * kept as their difference, which lies within ±`cost`. The kernel's diagonal is 1.
 */
export function solveSupportVectors(
  kernel: readonly Float32Array[],
  targets: readonly number[],
  cost: number,
  epsilon: number,
): Dual {
  const coefficients = new Float64Array(targets.length);
  const residuals = Float64Array.from(targets);
  const at = (row: number): number => coefficients[row] as number;
  // What the dual gains as a coefficient rises, and loses as it falls.
  const up = (row: number): number =>
    at(row) < cost ? (residuals[row] as number) + (at(row) < 0 ? epsilon : -epsilon) : -Infinity;
  const down = (row: number): number =>
    at(row) > -cost ? (residuals[row] as number) + (at(row) > 0 ? -epsilon : epsilon) : Infinity;

  for (let step = 0; ; step++) {
    let rising = 0;
    for (let row = 1; row < targets.length; row++) if (up(row) > up(rising)) rising = row;
    const [highest, near] = [up(rising), kernel[rising] as Float32Array];
    const curvature = (row: number): number => Math.max(2 - 2 * (near[row] as number), 1e-12);
    let [falling, lowest, bestGain] = [-1, Infinity, 0];
    for (let row = 0; row < targets.length; row++) {
      lowest = Math.min(lowest, down(row));
      const gain = Math.max(highest - down(row), 0) ** 2 / curvature(row);
      if (gain > bestGain) [falling, bestGain] = [row, gain];
    }
    if (highest - lowest < TOLERANCE || step > MOST_STEPS_PER_ROW * targets.length)
      return { coefficients, bias: (highest + lowest) / 2 };

    // A move stops at zero, where the slope changes.
    const room = Math.min(
      at(rising) < 0 ? -at(rising) : cost - at(rising),
      at(falling) > 0 ? at(falling) : cost + at(falling),
    );
    const move = Math.min(room, (highest - down(falling)) / curvature(falling));
    coefficients[rising] = at(rising) + move;
    coefficients[falling] = at(falling) - move;
    const far = kernel[falling] as Float32Array;
    for (let row = 0; row < targets.length; row++)
      residuals[row] = (residuals[row] as number) - move * ((near[row] as number) - (far[row] as number));
  }
}
