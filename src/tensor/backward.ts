import { type RowGradient, RULES } from "./gradients.js";
import { addAll, type Differentiable, zeros } from "./ops.js";
import { type Operation, operationsBehind, type Tensor } from "./tensor.js";

/** The terms whose sum is a tensor's gradient. None, if the output does not depend on it. */
export interface Gradient {
  dense: Tensor | null;
  sparse: RowGradient[];
}

type Term = Tensor | RowGradient;

/** `Identity` is how a tensor is detached. */
const operandsOf = ({ operator, inputs, recurrence }: Operation): (Tensor | null)[] =>
  operator === "Identity" ? [] : [...inputs, ...(recurrence?.shared ?? [])];

function gathered(terms: readonly Term[] = []): Gradient {
  const dense = terms.filter((term) => "source" in term);
  return { dense: dense.length > 0 ? addAll(dense) : null, sparse: terms.filter((term) => "rows" in term) };
}

/** Reverse-mode differentiation: the gradients of `wanted`, given `dy` as the gradient of `output`. */
export function backward(output: Tensor, dy: Tensor, wanted: readonly Tensor[]): Gradient[] {
  const operations = operationsBehind([output], new Set(wanted));
  const affected = new Set<Tensor | null>(wanted);
  for (const operation of operations) {
    if (operandsOf(operation).some((input) => affected.has(input))) for (const y of operation.outputs) affected.add(y);
  }

  const terms = new Map<Tensor, Term[]>([[output, [dy]]]);
  for (const operation of operations.toReversed()) {
    const y = operation.outputs.find((candidate) => terms.has(candidate));
    if (!y || !affected.has(y)) continue;
    const rule = RULES[operation.operator as Differentiable];
    const { dense, sparse } = gathered(terms.get(y));
    if (!rule || !dense || sparse.length > 0) throw new Error(`no gradient passes through ${operation.operator}`);
    const operands = operandsOf(operation);
    const [a, b] = operands as [Tensor, Tensor];
    rule({ dy: dense, y, a, b, operation, differentiate }).forEach((term, index) => {
      const input = operands[index];
      if (input && affected.has(input)) terms.set(input, [...(terms.get(input) ?? []), term]);
    });
  }
  return wanted.map((tensor) => gathered(terms.get(tensor)));
}

/** As `backward`, for tensors that are not embedding tables. */
export function differentiate(output: Tensor, dy: Tensor, wanted: readonly Tensor[]): Tensor[] {
  return backward(output, dy, wanted).map(({ dense }, index) => dense ?? zeros((wanted[index] as Tensor).shape));
}
