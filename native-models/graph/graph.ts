import proto, { type onnx } from 'onnx-proto';
import type { Weight } from './safetensors.ts';

export type Precision = 'int8' | 'fp16' | 'fp32';

/** The name of a tensor in the graph. */
export type Value = string;

/** A number is an integer attribute; a fraction is written `{ float }`. */
type Attribute = number | number[] | string | { float: number } | { graph: onnx.IGraphProto };
type Elements = Float32Array | Float16Array | Int8Array | Uint8Array | Int32Array | BigInt64Array;

const { DataType, DataLocation } = proto.onnx.TensorProto;
const { AttributeType } = proto.onnx.AttributeProto;

const TYPES = {
  Float32Array: DataType.FLOAT,
  Float16Array: DataType.FLOAT16,
  Int8Array: DataType.INT8,
  Uint8Array: DataType.UINT8,
  Int32Array: DataType.INT32,
  BigInt64Array: DataType.INT64,
};
export type ElementType = keyof typeof TYPES;

/** Small constants stay in the graph, where the runtime can read shapes from them. */
const INLINE_BYTES = 1024;

/** Stores a large constant outside the graph, and says where. */
export type StoreConstant = (bytes: Uint8Array) => { location: string; offset: number };

function toAttribute([name, value]: [string, Attribute]): onnx.IAttributeProto {
  if (typeof value === 'number') return { name, type: AttributeType.INT, i: value };
  if (typeof value === 'string') return { name, type: AttributeType.STRING, s: Buffer.from(value) };
  if (Array.isArray(value)) return { name, type: AttributeType.INTS, ints: value };
  if ('graph' in value) return { name, type: AttributeType.GRAPH, g: value.graph };
  return { name, type: AttributeType.FLOAT, f: value.float };
}

/** An ONNX graph under construction. */
export class Graph {
  readonly precision: Precision;
  readonly #store?: StoreConstant;
  readonly #nodes: onnx.INodeProto[] = [];
  readonly #constants: onnx.ITensorProto[] = [];
  readonly #inputs: onnx.IValueInfoProto[] = [];
  readonly #outputs: onnx.IValueInfoProto[] = [];
  #names = 0;

  constructor(precision: Precision, store?: StoreConstant) {
    this.precision = precision;
    this.#store = store;
  }

  /** The type that arithmetic is done in. */
  get real(): ElementType {
    return this.precision === 'fp16' ? 'Float16Array' : 'Float32Array';
  }

  /** A name in `shape` is a length that may differ from run to run. */
  input(name: string, type: ElementType, shape: (number | string)[]): Value {
    const dim = shape.map((size) => (typeof size === 'number' ? { dimValue: size } : { dimParam: size }));
    this.#inputs.push({ name, type: { tensorType: { elemType: TYPES[type], shape: { dim } } } });
    return name;
  }

  /** Real numbers come out at full precision. */
  output(name: string, value: Value, type: ElementType = 'Float32Array'): void {
    const given = this.precision === 'fp16' ? this.cast(value, type) : value;
    this.#nodes.push({ opType: 'Identity', input: [given], output: [name] });
    this.#outputs.push({ name, type: { tensorType: { elemType: TYPES[type] } } });
  }

  /** Adds an operator with several results. A type such as `com.microsoft.FastGelu` names its domain. */
  opWithResults(count: number, type: string, input: Value[], attributes: Record<string, Attribute> = {}) {
    const output = Array.from({ length: count }, () => `v${this.#names++}`);
    const path = type.split('.');
    const attribute = Object.entries(attributes).map(toAttribute);
    this.#nodes.push({ opType: path.pop(), domain: path.join('.'), input, output, attribute });
    return output;
  }

  op(type: string, input: Value[], attributes?: Record<string, Attribute>): Value {
    return this.opWithResults(1, type, input, attributes)[0]!;
  }

  /** Stacks what `body` makes of each slice of `inputs` along their first axis. Unrolled, it would be slow to load. */
  mapSlices(inputs: Value[], body: (slices: Value[]) => Value): Value {
    const [slices, first] = [inputs.map(() => `v${this.#names++}`), this.#nodes.length];
    const result = body(slices);
    const graph = {
      name: `${result} body`,
      node: this.#nodes.splice(first),
      input: slices.map((name) => ({ name })),
      output: [{ name: result }],
    };
    return this.op('Scan', inputs, { body: { graph }, num_scan_inputs: inputs.length });
  }

  constant(data: Elements, dims: number[]): Value {
    const name = `c${this.#names++}`;
    const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    const tensor = { name, dims, dataType: TYPES[data[Symbol.toStringTag]] };
    if (this.#store && bytes.length > INLINE_BYTES) {
      const place = Object.entries({ ...this.#store(bytes), length: bytes.length });
      const externalData = place.map(([key, value]) => ({ key, value: String(value) }));
      this.#constants.push({ ...tensor, dataLocation: DataLocation.EXTERNAL, externalData });
    } else {
      this.#constants.push({ ...tensor, rawData: bytes });
    }
    return name;
  }

  /** A constant of the type that arithmetic is done in. */
  weight({ data, shape }: Weight): Value {
    return this.constant(this.precision === 'fp16' ? new Float16Array(data) : data, shape);
  }

  scalar(value: number): Value {
    return this.weight({ data: Float32Array.of(value), shape: [] });
  }

  integers(...values: number[]): Value {
    return this.constant(BigInt64Array.from(values, BigInt), [values.length]);
  }

  cast(value: Value, type: ElementType = this.real): Value {
    return this.op('Cast', [value], { to: TYPES[type] });
  }

  add(a: Value, b: Value): Value {
    return this.op('Add', [a, b]);
  }

  /** A zero keeps that axis's length, and -1 takes what is left. */
  reshape(value: Value, ...shape: number[]): Value {
    return this.op('Reshape', [value, this.integers(...shape)]);
  }

  transpose(value: Value, ...perm: number[]): Value {
    return this.op('Transpose', [value], { perm });
  }

  slice(value: Value, axis: number, start: number, end: number): Value {
    return this.op('Slice', [value, this.integers(start), this.integers(end), this.integers(axis)]);
  }

  encode(): Uint8Array {
    return proto.onnx.ModelProto.encode({
      irVersion: 8,
      opsetImport: [{ version: 17 }, { domain: 'com.microsoft', version: 1 }],
      graph: {
        name: 'rushes',
        node: this.#nodes,
        initializer: this.#constants,
        input: this.#inputs,
        output: this.#outputs,
      },
    }).finish();
  }
}
