import { ModelError } from "../errors.js";
import { damaged } from "./files.js";

/** A state dict takes about 40 steps a tensor. */
const MAX_STEPS = 1_000_000;

/** A Python class or function, by name only. */
export class Global {
  constructor(readonly name: string) {}
}

/** A call that Python would make. Here it stays a record. */
export class Call {
  constructor(
    readonly name: string,
    readonly args: unknown[],
  ) {}
}

/** A reference to data kept outside the pickle. */
export class PersistentId {
  constructor(readonly id: unknown) {}
}

/** What protocols 2 to 5 use for a state dict, under the names that Python's `pickletools` gives. */
const OPCODES = new Map<number, (reader: PickleReader) => unknown>([
  [0x80, (r) => r.take(1)], // PROTO
  [0x95, (r) => r.take(8)], // FRAME
  [0x28, (r) => r.mark()], // MARK
  [0x4e, (r) => r.push(null)], // NONE
  [0x88, (r) => r.push(true)], // NEWTRUE
  [0x89, (r) => r.push(false)], // NEWFALSE
  [0x4b, (r) => r.push(r.unsigned(1))], // BININT1
  [0x4d, (r) => r.push(r.unsigned(2))], // BININT2
  [0x4a, (r) => r.push(r.signed(4))], // BININT
  [0x8a, (r) => r.push(r.signed(r.unsigned(1)))], // LONG1
  [0x47, (r) => r.push(r.take(8).readDoubleBE())], // BINFLOAT
  [0x55, (r) => r.push(r.text(1))], // SHORT_BINSTRING
  [0x54, (r) => r.push(r.text(4))], // BINSTRING
  [0x8c, (r) => r.push(r.text(1))], // SHORT_BINUNICODE
  [0x58, (r) => r.push(r.text(4))], // BINUNICODE
  [0x29, (r) => r.push([])], // EMPTY_TUPLE
  [0x85, (r) => r.push(r.pop(1))], // TUPLE1
  [0x86, (r) => r.push(r.pop(2))], // TUPLE2
  [0x87, (r) => r.push(r.pop(3))], // TUPLE3
  [0x74, (r) => r.push(r.popToMark())], // TUPLE
  [0x5d, (r) => r.push([])], // EMPTY_LIST
  [0x61, (r) => r.append(r.pop(1))], // APPEND
  [0x65, (r) => r.append(r.popToMark())], // APPENDS
  [0x7d, (r) => r.push(new Map())], // EMPTY_DICT
  [0x73, (r) => r.setItems(r.pop(2))], // SETITEM
  [0x75, (r) => r.setItems(r.popToMark())], // SETITEMS
  [0x71, (r) => r.remember(r.unsigned(1))], // BINPUT
  [0x72, (r) => r.remember(r.unsigned(4))], // LONG_BINPUT
  [0x94, (r) => r.remember()], // MEMOIZE
  [0x68, (r) => r.recall(r.unsigned(1))], // BINGET
  [0x6a, (r) => r.recall(r.unsigned(4))], // LONG_BINGET
  [0x63, (r) => r.pushGlobal([r.line(), r.line()])], // GLOBAL
  [0x93, (r) => r.pushGlobal(r.pop(2))], // STACK_GLOBAL
  [0x52, (r) => r.pushCall(r.pop(2))], // REDUCE
  [0x51, (r) => r.push(new PersistentId(r.pop(1)[0]))], // BINPERSID
  [0x62, (r) => r.pop(1)], // BUILD, which sets a state dict's `_metadata`
]);
const STOP = 0x2e;

/** Reads pickles as plain data: tuples and lists as arrays, dicts as maps. It looks up no name and calls nothing. */
export class PickleReader {
  /** Of the next byte to read. */
  position = 0;
  private steps = 0;
  private readonly stack: unknown[] = [];
  private readonly marks: number[] = [];
  private readonly memo = new Map<number, unknown>();

  constructor(
    private readonly path: string,
    private readonly bytes: Buffer,
    private readonly allowedGlobals: ReadonlySet<string>,
  ) {}

  /** The next whole pickle. */
  read(): unknown {
    this.memo.clear();
    for (let opcode = this.unsigned(1); opcode !== STOP; opcode = this.unsigned(1)) {
      this.spend(1);
      const run = OPCODES.get(opcode) ?? this.refuse(`the pickle opcode 0x${opcode.toString(16)}`);
      run(this);
    }
    return this.pop(1)[0];
  }

  take(length: number): Buffer {
    if (length < 0 || this.position + length > this.bytes.length) this.fail("is truncated or too long");
    this.position += length;
    return this.bytes.subarray(this.position - length, this.position);
  }

  unsigned(length: number): number {
    return this.take(length).readUIntLE(0, length);
  }

  /** Inexact beyond 2^53, where no size or offset lies. */
  signed(length: number): number {
    return this.take(length).reduceRight(
      (value, byte, i) => value * 256 + (i === length - 1 ? (byte << 24) >> 24 : byte),
      0,
    );
  }

  text(lengthBytes: number): string {
    return this.take(this.unsigned(lengthBytes)).toString();
  }

  line(): string {
    const line = this.take(this.bytes.indexOf("\n", this.position) - this.position).toString();
    this.take(1);
    return line;
  }

  push(value: unknown): void {
    this.stack.push(value);
  }

  pop(count: number): unknown[] {
    if (this.stack.length - count < (this.marks.at(-1) ?? 0)) this.fail("uses a value that it never made");
    return this.stack.splice(this.stack.length - count);
  }

  mark(): void {
    this.marks.push(this.stack.length);
  }

  popToMark(): unknown[] {
    return this.stack.splice(this.marks.pop() ?? this.fail("closes a group that it never opened"));
  }

  remember(key: number = this.memo.size): void {
    this.memo.set(key, this.stack.at(-1));
  }

  recall(key: number): void {
    if (!this.memo.has(key)) this.fail("uses a value that it never made");
    this.push(this.memo.get(key));
  }

  append(items: unknown[]): void {
    const list = this.stack.at(-1);
    if (!Array.isArray(list)) this.fail("appends to something other than a list");
    for (const item of items) list.push(item);
  }

  setItems(keysAndValues: unknown[]): void {
    const dict = this.stack.at(-1);
    if (!(dict instanceof Map)) this.fail("sets items of something other than a dict");
    for (let i = 0; i < keysAndValues.length; i += 2) dict.set(keysAndValues[i], keysAndValues[i + 1]);
  }

  pushGlobal([module, member]: unknown[]): void {
    if (typeof module !== "string" || typeof member !== "string") this.fail("has a name that is not text");
    const name = `${module}.${member}`;
    if (!this.allowedGlobals.has(name)) this.refuse(name.slice(0, 80).replace(/[^\w.]/g, "?"));
    this.push(new Global(name));
  }

  pushCall([callee, args]: unknown[]): void {
    if (!(callee instanceof Global && Array.isArray(args))) this.fail("has a malformed call");
    this.push(callee.name === "collections.OrderedDict" ? this.dictOf(args[0] ?? []) : new Call(callee.name, args));
  }

  /** Python 2 passes an OrderedDict its items; Python 3 sets them afterwards. */
  private dictOf(pairs: unknown): Map<unknown, unknown> {
    if (!Array.isArray(pairs) || !pairs.every(Array.isArray)) this.fail("has a malformed dict");
    this.spend(pairs.length);
    return new Map(pairs as [unknown, unknown][]);
  }

  private spend(steps: number): void {
    this.steps += steps;
    if (this.steps > MAX_STEPS) this.fail(`takes more than ${MAX_STEPS} steps`);
  }

  private fail(problem: string): never {
    throw damaged(this.path, `its pickle ${problem}`);
  }

  private refuse(what: string): never {
    throw new ModelError(
      "unsupported",
      `${this.path} was refused because it uses ${what}, which plain weights do not need; download it again, or use a copy saved as safetensors`,
    );
  }
}
