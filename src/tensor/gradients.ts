import {
  add,
  concat,
  convolve,
  type Differentiable,
  detach,
  divide,
  exp,
  expand,
  lookup,
  matmul,
  multiply,
  reshape,
  slice,
  subtract,
  sum,
  transpose,
  zeros,
} from "./ops.js";
import { loop } from "./scan.js";
import { dimOf, lengthOf, product, shapeTensor, total, widthOf } from "./shapes.js";
import {
  apply,
  constant,
  type Dim,
  type Operation,
  type Recurrence,
  type Selection,
  type Tensor,
  toFloat,
} from "./tensor.js";

/** The gradient of an embedding table: `values[i]` is to be added to row `rows[i]`. */
export interface RowGradient {
  rows: Tensor;
  values: Tensor;
}

interface Context {
  /** The gradient of the output, `y`. */
  dy: Tensor;
  y: Tensor;
  /** The first two inputs. */
  a: Tensor;
  b: Tensor;
  operation: Operation;
  differentiate(output: Tensor, dy: Tensor, wanted: readonly Tensor[]): Tensor[];
}

/** The gradient of each input, in order. Those that nothing reads are never computed. */
type Rule = (context: Context) => (Tensor | RowGradient)[];

/** Sums over the axes along which `input` was broadcast. */
function unbroadcast(gradient: Tensor, input: Tensor): Tensor {
  const added = gradient.shape.length - input.shape.length;
  const axes = [...gradient.shape.keys()].filter(
    (axis) => gradient.shape[axis] !== 1 && (axis < added || input.shape[axis - added] === 1),
  );
  return reshape(axes.length > 0 ? sum(gradient, ...axes) : gradient, input.shape);
}

const mean = (x: Tensor): Tensor => divide(sum(x, -1), widthOf(x));

/** Gathering by the inverse is quicker than the runtime's scatter, and adds repeated rows in a fixed order. */
function unpick(dy: Tensor, x: Tensor, { inverse }: Selection): Tensor {
  const width = widthOf(x);
  const flat = reshape(dy, [product(dy.shape.slice(0, -1)), width]);
  const repeats = lookup(concat([flat, zeros([1, width])], 0), inverse);
  return reshape(dimOf(inverse, 1) === 1 ? repeats : sum(repeats, 1), x.shape);
}

function throughTime({ dy, operation, differentiate }: Context): Tensor[] {
  const { project, step, shared, reverse } = operation.recurrence as Recurrence;
  const [initial, ...sequences] = operation.inputs as [Tensor, ...Tensor[]];
  const [befores, projections] = operation.outputs.slice(2) as [Tensor, Tensor];
  const { states, emitted } = loop({
    initial: [zeros(initial.shape)],
    sequences: [dy, befores, projections, ...sequences],
    reverse: !reverse,
    body([carried], [upstream, ...given]) {
      const [state, projected, ...items] = given as [Tensor, Tensor, ...Tensor[]];
      const dNext = add(carried as Tensor, upstream as Tensor);
      const [direct, ...others] = differentiate(step(state, projected, items), dNext, given) as [Tensor, Tensor];
      return { states: [add(direct, differentiate(project(state), others[0], [state])[0] as Tensor)], emitted: others };
    },
  });
  // One large product over all the steps is several times quicker than a small one in each.
  const rows = (x: Tensor): Tensor => reshape(x, [product(x.shape.slice(0, -1)), widthOf(x)]);
  const [dProjections, ...dSequences] = emitted as [Tensor, ...Tensor[]];
  return [...states, ...dSequences, ...differentiate(project(detach(rows(befores))), rows(dProjections), shared)];
}

export const RULES: Record<Differentiable, Rule> = {
  Add: ({ dy, a, b }) => [unbroadcast(dy, a), unbroadcast(dy, b)],
  Sub: ({ dy, a, b }) => [unbroadcast(dy, a), unbroadcast(multiply(dy, -1), b)],
  Mul: ({ dy, a, b }) => [unbroadcast(multiply(dy, b), a), unbroadcast(multiply(dy, a), b)],
  Div: ({ dy, y, a, b }) => [unbroadcast(divide(dy, b), a), unbroadcast(divide(multiply(dy, y), multiply(b, -1)), b)],
  Exp: ({ dy, y }) => [multiply(dy, y)],
  Tanh: ({ dy, y }) => [multiply(dy, subtract(1, multiply(y, y)))],
  Sigmoid: ({ dy, y }) => [multiply(dy, multiply(y, subtract(1, y)))],
  Relu: ({ dy, y }) => [multiply(dy, apply("Sign", [y], y.shape))],
  Gelu({ dy, a }) {
    const u = multiply(a, Math.SQRT1_2);
    const density = multiply(exp(subtract(Math.log(2 / Math.sqrt(Math.PI)), multiply(u, u))), u);
    return [multiply(dy, multiply(add(add(apply("Erf", [u], u.shape), density), 1), 0.5))];
  },

  MatMul: ({ dy, a, b }) => [unbroadcast(matmul(dy, transpose(b)), a), unbroadcast(matmul(transpose(a), dy), b)],
  Gemm: ({ dy, a, b }) => [
    apply("Gemm", [dy, b], a.shape),
    apply("Gemm", [dy, a], b.shape, { transA: 1 }),
    reshape(sum(dy, 0), [dimOf(b, 0)]),
  ],
  Conv({ dy, a, b, operation }) {
    const size = widthOf(b, 2);
    const backwards = constant(Int32Array.from({ length: size }, (_, tap) => size - 1 - tap));
    // The kernel's gradient is a convolution too, with the batch in the place of each group's channels.
    const [batch, channels, length, width] = a.shape as [Dim, Dim, Dim, Dim];
    const signal = reshape(transpose(a, [1, 0, 2, 3]), [1, product([channels, batch]), length, width]);
    const taps = apply("Conv", [signal, transpose(dy, [1, 0, 2, 3])], [1, channels, size, 1], operation.attributes);
    return [convolve(dy, apply("Gather", [b, backwards], b.shape, { axis: 2 })), reshape(taps, b.shape)];
  },

  Softmax: ({ dy, y }) => [multiply(y, subtract(dy, sum(multiply(dy, y), -1)))],
  LogSoftmax: ({ dy, y }) => [subtract(dy, multiply(exp(y), sum(dy, -1)))],
  LayerNormalization({ dy, a, b: gain, operation }) {
    const [, centre, inverseDeviation] = operation.outputs as [Tensor, Tensor, Tensor];
    const normal = multiply(subtract(a, centre), inverseDeviation);
    const dNormal = multiply(dy, gain);
    const alongNormal = multiply(normal, mean(multiply(dNormal, normal)));
    const dx = multiply(subtract(subtract(dNormal, mean(dNormal)), alongNormal), inverseDeviation);
    return [dx, unbroadcast(multiply(dy, normal), gain), unbroadcast(dy, gain)];
  },
  ReduceSum: ({ dy, a }) => [expand(dy, a.shape)],
  ReduceMax({ dy, y, a, operation }) {
    const isTop = toFloat(apply("Equal", [a, y], a.shape, {}, "bool"));
    return [multiply(isTop, divide(dy, apply("ReduceSum", [isTop, operation.inputs[1] as Tensor], y.shape)))];
  },

  Reshape: ({ dy, a }) => [reshape(dy, a.shape)],
  Expand: ({ dy, a }) => [unbroadcast(dy, a)],
  Transpose({ dy, operation }) {
    const order = operation.attributes.perm as number[];
    return [
      transpose(
        dy,
        order.map((_, axis) => order.indexOf(axis)),
      ),
    ];
  },
  Concat({ dy, operation }) {
    const axis = operation.attributes.axis as number;
    const lengths = operation.inputs.map((part) => dimOf(part as Tensor, axis));
    return lengths.map((length, part) => slice(dy, axis, total(lengths.slice(0, part)), length));
  },
  Slice({ dy, a, operation }) {
    const { axis, start, length } = operation.window as NonNullable<Operation["window"]>;
    const rest: Dim = {
      name: "rest",
      of: (run) => lengthOf(dimOf(a, axis), run) - lengthOf(total([start, length]), run),
    };
    const none: Dim[] = a.shape.map(() => 0);
    return [apply("Pad", [dy, shapeTensor([...none.with(axis, start), ...none.with(axis, rest)])], a.shape)];
  },
  Gather: ({ dy, a, b, operation: { selection } }) => [selection ? unpick(dy, a, selection) : { rows: b, values: dy }],
  Scan: throughTime,
};
