import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { compile, type Program } from "../../tensor/program.js";
import type { RuntimeOptions } from "../../tensor/runtime.js";
import type { Tensor } from "../../tensor/tensor.js";
import type { Architecture, Batch, EncoderInput, Encoding } from "../architectures/types.js";
import { readInto } from "../checkpoint/files.js";
import { joinRows } from "../passes.js";

/** What the frozen layers at the bottom of an encoder give for each sequence: computed once, and kept in a file. */
export class FrozenStates {
  /** By a sequence's ids, which its copies share. */
  private readonly offsets = new Map<Int32Array, number>();
  private readonly path: string;
  private end = 0;
  private program?: Program<Batch>;

  /** The stages of `encoding` up to and including `depth` are frozen. */
  constructor(
    private readonly architecture: Architecture,
    private readonly encoding: Encoding,
    private readonly depth: number,
    folder: string,
    private readonly options: RuntimeOptions,
  ) {
    this.path = join(folder, "frozen-states");
  }

  /** Makes a program read the kept states instead of computing them. */
  substitutesIn(encoding: Encoding): Map<Tensor, Tensor> {
    const state = this.stateOf(encoding);
    const kept = encoding.layout.inputs.floats(state.shape, (batch) =>
      joinRows(batch.map((input) => this.read(input))),
    );
    return new Map([[state, kept]]);
  }

  /** Must come before a pass over the batch. */
  async prepare(batch: Batch): Promise<void> {
    const unseen = batch.filter(({ ids }) => !this.offsets.has(ids));
    if (unseen.length === 0) return;
    this.program ??= await compile([this.stateOf(this.encoding)], this.options);
    const [states] = await this.program.run(unseen);
    appendFileSync(this.path, new Uint8Array((states as Float32Array).buffer));
    for (const input of unseen) {
      this.offsets.set(input.ids, this.end);
      this.end += this.lengthOf(input) * Float32Array.BYTES_PER_ELEMENT;
    }
  }

  async release(): Promise<void> {
    await this.program?.release();
  }

  /** With every layer frozen, only the summary is needed. */
  private get isWholeEncoder(): boolean {
    return this.depth === this.architecture.layers;
  }

  private stateOf({ states, summary }: Encoding): Tensor {
    return this.isWholeEncoder ? summary : (states[this.depth] as Tensor);
  }

  private lengthOf(input: EncoderInput): number {
    return (this.isWholeEncoder ? 1 : this.encoding.layout.lengthOf(input)) * this.architecture.width;
  }

  private read(input: EncoderInput): Float32Array {
    const state = new Float32Array(this.lengthOf(input));
    readInto(this.path, this.offsets.get(input.ids) as number, new Uint8Array(state.buffer));
    return state;
  }
}
