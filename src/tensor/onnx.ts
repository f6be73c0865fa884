import { basename, dirname } from "node:path";
import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import {
  type AttributeProtoSchema,
  AttributeProto_AttributeType as AttributeType,
  TensorProto_DataLocation as DataLocation,
  TensorProto_DataType as DataType,
  ModelProtoSchema,
  type NodeProtoSchema,
  type TensorProtoSchema,
  type ValueInfoProtoSchema,
} from "onnx-buf";
import { elementCount } from "./shapes.js";
import { BYTES_PER_ELEMENT } from "./stored.js";
import type { Attributes, ElementType, Operation, Tensor } from "./tensor.js";

type Node = MessageInitShape<typeof NodeProtoSchema>;
type Attribute = MessageInitShape<typeof AttributeProtoSchema>;
type ValueInfo = MessageInitShape<typeof ValueInfoProtoSchema>;

export interface OnnxModel {
  bytes: Uint8Array;
  feeds: Map<string, Tensor>;
  outputNames: string[];
  /** Where the stored tensors' files are. The runtime takes one folder. */
  folder: string | null;
}

const RUNTIME_DOMAIN = "com.microsoft";

const DATA_TYPES: Record<ElementType, DataType> = {
  float32: DataType.FLOAT,
  float16: DataType.FLOAT16,
  bfloat16: DataType.BFLOAT16,
  int8: DataType.INT8,
  uint8: DataType.UINT8,
  int32: DataType.INT32,
  int64: DataType.INT64,
  bool: DataType.BOOL,
};

function valueInfo(name: string, { type, shape }: Tensor): ValueInfo {
  const dim = shape.map((length) => ({
    value:
      typeof length === "number"
        ? { case: "dimValue" as const, value: BigInt(length) }
        : { case: "dimParam" as const, value: length.name },
  }));
  return { name, type: { value: { case: "tensorType", value: { elemType: DATA_TYPES[type], shape: { dim } } } } };
}

function attributesOf(attributes: Attributes): Attribute[] {
  return Object.entries(attributes).map(([name, value]) => {
    if (typeof value === "number") return { name, type: AttributeType.INT, i: BigInt(value) };
    if ("float" in value) return { name, type: AttributeType.FLOAT, f: value.float };
    return { name, type: AttributeType.INTS, ints: value.map(BigInt) };
  });
}

class Writer {
  readonly initializers: MessageInitShape<typeof TensorProtoSchema>[] = [];
  readonly feeds = new Map<string, Tensor>();
  readonly nodes: Node[] = [];
  folder: string | null = null;
  private readonly names = new Map<Tensor, string>();
  private readonly written = new Map<Operation, Node & { output: string[] }>();
  /** The nodes of the loop body in which a tensor is computed. What no step changes is computed outside, once. */
  private readonly bodyOf = new Map<Tensor, Node[]>();
  private count = 0;

  constructor(private readonly substitutes: ReadonlyMap<Tensor, Tensor>) {}

  /** Writes what the tensor needs, and gives its name. */
  name(wanted: Tensor): string {
    const tensor = this.substitutes.get(wanted) ?? wanted;
    const known = this.names.get(tensor);
    if (known) return known;
    const name = `t${this.count++}`;
    const { source, shape, type } = tensor;
    const initializer = { name, dataType: DATA_TYPES[type], dims: shape.map((dim) => BigInt(Number(dim) || 0)) };
    if (source.kind === "operation") {
      // An optional output that nothing reads stays unnamed, and is not computed.
      (this.written.get(source) ?? this.write(source)).output[source.outputs.indexOf(tensor)] = name;
    } else if (source.kind === "constant") {
      const { buffer, byteOffset, byteLength } = source.data;
      this.initializers.push({
        ...initializer,
        rawData: new Uint8Array(buffer as ArrayBuffer, byteOffset, byteLength),
      });
    } else if (source.kind === "stored") {
      const { path, offset } = source.stored;
      this.folder = dirname(path);
      const length = elementCount(source.stored.shape) * BYTES_PER_ELEMENT[source.stored.type];
      const entries = Object.entries({ location: basename(path), offset, length });
      const externalData = entries.map(([key, value]) => ({ key, value: String(value) }));
      this.initializers.push({ ...initializer, dataLocation: DataLocation.EXTERNAL, externalData });
    } else if (source.kind === "feed") {
      this.feeds.set(name, tensor);
    }
    this.names.set(tensor, name);
    return name;
  }

  /** A graph's outputs must be distinct, and made by its own nodes. */
  output(tensor: Tensor, nodes: Node[]): ValueInfo & { name: string } {
    const name = `out${this.count++}`;
    const input = [this.name(tensor)];
    nodes.push({ opType: "Identity", input, output: [name] });
    return { name, type: { value: { case: "tensorType", value: { elemType: DATA_TYPES[tensor.type] } } } };
  }

  private write(operation: Operation): Node & { output: string[] } {
    const { operator, inputs, outputs, attributes, body } = operation;
    const node = {
      opType: operator.replace(`${RUNTIME_DOMAIN}.`, ""),
      domain: operator.startsWith(RUNTIME_DOMAIN) ? RUNTIME_DOMAIN : "",
      input: inputs.map((input) => (input ? this.name(input) : "")),
      output: outputs.map((_, index) => (body || index === 0 ? `unread${this.count++}` : "")),
      attribute: [...attributesOf(attributes), ...(body ? [this.bodyAttribute(body)] : [])],
    };
    const enclosing = inputs.map((input) => input && this.bodyOf.get(input)).find(Boolean);
    if (enclosing) for (const output of outputs) this.bodyOf.set(output, enclosing);
    (enclosing ?? this.nodes).push(node);
    this.written.set(operation, node);
    return node;
  }

  private bodyAttribute(body: NonNullable<Operation["body"]>): Attribute {
    const node: Node[] = [];
    for (const argument of body.arguments) this.bodyOf.set(argument, node);
    const input = body.arguments.map((argument) => valueInfo(this.name(argument), argument));
    const output = body.results.map((result) => this.output(result, node));
    return { name: "body", type: AttributeType.GRAPH, g: { name: "step", input, output, node } };
  }
}

/** The ONNX model that computes `outputs`. */
export function toOnnx(outputs: readonly Tensor[], substitutes: ReadonlyMap<Tensor, Tensor> = new Map()): OnnxModel {
  const writer = new Writer(substitutes);
  const output = outputs.map((tensor) => writer.output(tensor, writer.nodes));
  const { feeds, folder, nodes, initializers } = writer;
  const input = [...feeds].map(([name, tensor]) => valueInfo(name, tensor));
  const model = create(ModelProtoSchema, {
    irVersion: 10n,
    opsetImport: [
      { domain: "", version: 21n },
      { domain: RUNTIME_DOMAIN, version: 1n },
    ],
    graph: { name: "tenkay", node: nodes, initializer: initializers, input, output },
  });
  return { bytes: toBinary(ModelProtoSchema, model), feeds, outputNames: output.map(({ name }) => name), folder };
}
