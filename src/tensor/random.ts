import { createHash } from "node:crypto";
import { uniformFloat32 } from "pure-rand/distribution/uniformFloat32";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** A seed for one purpose, such as one step's dropout. Nothing then depends on what was drawn before. */
export function deriveSeed(...parts: (number | string)[]): number {
  return createHash("sha256").update(parts.join("\n")).digest().readUInt32LE();
}

export class Random {
  private readonly generator: ReturnType<typeof xoroshiro128plus>;

  constructor(...seed: (number | string)[]) {
    this.generator = xoroshiro128plus(deriveSeed(...seed));
  }

  /** In `[0, 1)`. */
  uniform(): number {
    return uniformFloat32(this.generator);
  }

  below(limit: number): number {
    return Math.floor(this.uniform() * limit);
  }

  normal(): number {
    return Math.sqrt(-2 * Math.log(1 - this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const result = [...items];
    for (let last = result.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [result[last], result[other]] = [result[other] as Item, result[last] as Item];
    }
    return result;
  }
}

const MASK_STARTS = 1 << 21;
const maskStreams = new Map<number, Float32Array>();

/** Zeros and `1 / (1 - rate)`. Drawing millions afresh would slow every step, so it is a stretch of one long stream. */
export function dropoutMask(seed: number, site: string, rate: number, length: number): Float32Array {
  let stream = maskStreams.get(rate);
  if (!stream || stream.length < MASK_STARTS + length) {
    const random = new Random("dropout", rate);
    stream = new Float32Array(MASK_STARTS + 2 ** Math.ceil(Math.log2(length)));
    for (let index = 0; index < stream.length; index++) stream[index] = random.uniform() < rate ? 0 : 1 / (1 - rate);
    maskStreams.set(rate, stream);
  }
  const start = deriveSeed(seed, site) % MASK_STARTS;
  return stream.subarray(start, start + length);
}
