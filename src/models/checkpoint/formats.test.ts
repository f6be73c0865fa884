import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { ModelError } from "../errors.js";
import { readFloats } from "./floats.js";
import { PickleReader } from "./pickle.js";
import { readPytorch } from "./pytorch.js";
import { readSafetensors, writeSafetensors } from "./safetensors.js";
import { ALLOWED_GLOBALS, readStateDict } from "./state-dict.js";

const FIXTURES = "test/fixtures/formats";
const FILES = ["model.safetensors", "zip.bin", "zip64.bin", "protocol4.bin", "legacy.bin"];
const scratch = mkdtempSync(join(tmpdir(), "tenkay-formats-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const fixture = (name) => readFileSync(join(FIXTURES, name));
const tensorsOf = async (path) => (path.endsWith(".bin") ? readPytorch(path) : readSafetensors(path).tensors);
const valuesOf = (tensors) =>
  Object.fromEntries(
    [...tensors].map(([name, t]) => [name, { shape: t.shape, type: t.type, values: [...readFloats(t)] }]),
  );

function save(name, bytes) {
  writeFileSync(join(scratch, name), bytes);
  return join(scratch, name);
}

const edited = (name, from, to) =>
  save(name, Buffer.from(fixture(name).toString("latin1").replace(from, to), "latin1"));

describe.each(FILES)("%s", (name) => {
  test("holds exactly the values that PyTorch saved, without the integer buffers", async () => {
    expect(valuesOf(await tensorsOf(join(FIXTURES, name)))).toEqual(JSON.parse(fixture("tensors.json")));
  });

  test("is refused when cut short anywhere", async () => {
    const bytes = fixture(name);
    for (const length of [0, 7, 40, bytes.length >> 1, bytes.length - 1])
      await expect(tensorsOf(save(name, bytes.subarray(0, length)))).rejects.toThrow(/is damaged: .*truncated/);
  });

  test("with bytes changed at random, is read or refused in one line", async () => {
    const original = fixture(name);
    const change = fc.tuple(fc.noBias(fc.nat(original.length - 1)), fc.nat(255));
    const property = fc.asyncProperty(fc.array(change, { minLength: 1, maxLength: 4 }), async (changes) => {
      const bytes = Buffer.from(original);
      for (const [position, byte] of changes) bytes[position] = byte;
      const tensors = await tensorsOf(save(name, bytes)).catch((error) => {
        expect(error).toBeInstanceOf(ModelError);
        expect(error.message).not.toContain("\n");
        return new Map();
      });
      for (const tensor of tensors.values())
        expect(readFloats(tensor)).toHaveLength(tensor.shape.reduce((a, b) => a * b, 1));
    });
    await fc.assert(property, { numRuns: 400, timeout: 5000 });
  });
});

describe("a PyTorch file", () => {
  const unpickle = (text) => new PickleReader("x.bin", Buffer.from(text, "latin1"), ALLOWED_GLOBALS).read();

  test("gives strides only where the layout needs them, and tied tensors one place", async () => {
    const tensors = await readPytorch(join(FIXTURES, "zip.bin"));
    expect([...tensors].filter(([, t]) => t.strides).map(([name]) => name)).toEqual([
      "transposed",
      "stepped",
      "permuted",
      "expanded",
    ]);
    expect(tensors.get("tied")).toEqual(tensors.get("shared"));
  });

  test.each(["zip.bin", "legacy.bin"])("%s is refused if it names anything off the list", async (name) => {
    await expect(
      readPytorch(edited(name, "collections\nOrderedDict", "subprocess\ncheck_output")),
    ).rejects.toMatchObject({
      code: "unsupported",
      message: expect.stringContaining("subprocess.check_output"),
    });
  });

  test.each([
    ["cos\nsystem\nX\x04\0\0\0true\x85R.", "os.system"],
    ["\x8c\x08builtins\x8c\x04eval\x93.", "builtins.eval"],
    ["ctorch.storage\n_load_from_bytes\n.", "torch.storage._load_from_bytes"],
    ["ccollections\nOrderedDict.__init__\n.", "OrderedDict.__init__"],
    ["(ios\nsystem\n.", "opcode 0x69"],
    ["ccollections\nOrderedDict\n)\x81.", "opcode 0x81"],
    ["\x82\x01.", "opcode 0x82"],
  ])("the pickle %j is refused", (pickle, named) => {
    expect(() => unpickle(pickle)).toThrow(named);
  });

  test("cannot take unbounded time or memory", () => {
    expect(() => unpickle("]".repeat(1_000_001))).toThrow("more than 1000000 steps");
    const copies = `ccollections\nOrderedDict\nq\0](${")".repeat(5000)}e\x85q\x01${"h\0h\x01R".repeat(5000)}.`;
    expect(() => unpickle(copies)).toThrow("more than 1000000 steps");
    expect(() => unpickle("X\xff\xff\xff\xff.")).toThrow("truncated");
    expect(() => readStateDict("x.bin", unpickle("}q\0U\x01ah\0s."))).toThrow("not a tensor");
  });

  test("from Python 2 has its dicts and long integers read", () => {
    const pickle = "ccollections\nOrderedDict\n](](U\x01a\x8a\x02\0\xffe](U\x01b\x8a\x05\0\0\0\0\x01ee\x85R.";
    expect(Object.fromEntries(unpickle(pickle))).toEqual({ a: -256, b: 2 ** 32 });
  });

  test("is refused if a tensor reaches beyond its storage", async () => {
    await expect(readPytorch(edited("zip.bin", "K\x04K\x06\x86", "K\x05K\x06\x86"))).rejects.toThrow(
      "shared is larger than its data",
    );
  });

  test("that holds more than weights says what to save instead", async () => {
    await expect(readPytorch(join(FIXTURES, "nested.bin"))).rejects.toThrow(
      /"model", which is not a tensor.*state_dict/,
    );
  });
});

describe("safetensors", () => {
  const entry = (name, data) => ({
    name,
    shape: [data.length],
    type: data instanceof Int8Array ? "int8" : "float32",
    data: () => data,
  });

  test("of an unknown floating-point type are refused, not skipped", () => {
    expect(() => readSafetensors(edited("model.safetensors", '"F32"', '"F64"'))).toThrow("holds F64 weights");
  });

  test("are written aligned, and read back with their metadata", async () => {
    const path = join(scratch, "new", "model.safetensors");
    const entries = [entry("odd", Int8Array.of(1, -2, 3)), entry("pärt", Float32Array.of(9, 0.5, -4).subarray(1))];
    await writeSafetensors(path, entries, { step: "7" });
    const { tensors, metadata } = readSafetensors(path);
    expect(metadata).toEqual({ format: "pt", step: "7" });
    expect(tensors.get("pärt").offset % 4).toBe(0);
    expect(valuesOf(tensors)).toEqual({
      odd: { shape: [3], type: "int8", values: [1, -2, 3] },
      pärt: { shape: [2], type: "float32", values: [0.5, -4] },
    });
  });

  test("that fail to be written leave the old file alone", async () => {
    const path = join(scratch, "kept", "model.safetensors");
    await writeSafetensors(path, [entry("a", Float32Array.of(1))]);
    await expect(writeSafetensors(path, [{ ...entry("a", Float32Array.of(2)), shape: [2] }])).rejects.toThrow(
      "shape [2]",
    );
    expect(readdirSync(join(scratch, "kept"))).toEqual(["model.safetensors"]);
    expect(valuesOf(readSafetensors(path).tensors).a.values).toEqual([1]);
  });
});

test("float16 keeps its infinities, NaN and negative zero, at an odd offset", () => {
  const path = save("halves", Buffer.from("00007c00fc017e0080", "hex"));
  expect([...readFloats({ shape: [4], type: "float16", path, offset: 1 })]).toEqual([
    Infinity,
    -Infinity,
    Number.NaN,
    -0,
  ]);
});
