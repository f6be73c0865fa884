import { type Parameter, parameter } from "../tensor/parameter.js";
import { Random } from "../tensor/random.js";
import { describe, elementCount } from "../tensor/shapes.js";
import type { StoredTensor } from "../tensor/stored.js";
import { constant, stored, type Tensor } from "../tensor/tensor.js";
import { readFloats } from "./checkpoint/floats.js";
import type { TensorToWrite } from "./checkpoint/safetensors.js";
import { ModelError } from "./errors.js";

/** Draws one element of a new weight. */
export type Initialiser = (random: Random) => number;

export interface WeightRequest {
  name: string;
  shape: readonly number[];
  trainable: boolean;
  /** Without it, a weight that the checkpoint lacks is an error. */
  fresh: { seed: number; initialiser: Initialiser } | null;
}

/** A model's weights by name. They stay in their file until they are trained. */
export class Weights {
  /** Those in memory: new, or being trained. */
  readonly held = new Map<string, Parameter>();
  private readonly mapped = new Map<string, Tensor>();

  constructor(
    private readonly modelName: string,
    readonly stored: ReadonlyMap<string, StoredTensor> = new Map(),
  ) {}

  has(name: string): boolean {
    return this.held.has(name) || this.stored.has(name);
  }

  floats(name: string): Float32Array {
    return this.held.get(name)?.data ?? readFloats(this.stored.get(name) as StoredTensor);
  }

  /** Those that some graph has asked for. */
  get used(): string[] {
    return [...new Set([...this.held.keys(), ...this.mapped.keys()])];
  }

  /** A weight as it now stands, for a safetensors file. */
  toWrite(name: string): TensorToWrite {
    const shape = (this.held.get(name) ?? this.stored.get(name))?.shape ?? [];
    return { name, shape, type: "float32", data: () => this.floats(name) };
  }

  tensor({ name, shape, trainable, fresh }: WeightRequest): Tensor {
    const file = this.stored.get(name);
    const held = this.held.get(name);
    const found = held?.shape ?? file?.shape;
    if (found && describe(found) !== describe(shape)) {
      const sizes = `${describe(found)}, but its config.json implies ${describe(shape)}`;
      throw new ModelError(
        "damaged",
        `${this.modelName}: the weight ${name} is ${sizes}; use files from one checkpoint`,
      );
    }
    if (held) return held.tensor;
    if (file) return trainable ? this.hold(name, shape, readFloats(file)) : this.map(name, file);
    if (!fresh) {
      const remedy = "choose a checkpoint that was trained for this task, or fine-tune this one";
      throw new ModelError("unsupported", `${this.modelName} has no weight ${name}; ${remedy}`);
    }
    const random = new Random(fresh.seed, name);
    return this.hold(
      name,
      shape,
      new Float32Array(elementCount(shape)).map(() => fresh.initialiser(random)),
    );
  }

  private hold(name: string, shape: readonly number[], data: Float32Array): Tensor {
    const held = parameter(name, shape, data);
    this.held.set(name, held);
    return held.tensor;
  }

  private map(name: string, file: StoredTensor): Tensor {
    const tensor = this.mapped.get(name) ?? (file.strides ? constant(readFloats(file), file.shape) : stored(file));
    this.mapped.set(name, tensor);
    return tensor;
  }
}
