import {
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { serveHub } from "../../../test/support/hub.js";
import { readFloats } from "./floats.js";
import { openCheckpoint } from "./open.js";
import { writeSafetensors } from "./safetensors.js";

const NAME = "acme/tiny";
const safetensors = readFileSync("test/fixtures/formats/model.safetensors");
const pytorch = readFileSync("test/fixtures/formats/legacy.bin");
const MODEL = { "config.json": '{"model_type":"bert"}', "vocab.txt": "[UNK]\n", "model.safetensors": safetensors };
const { "model.safetensors": _, ...WITHOUT_WEIGHTS } = MODEL;
let scratch = "";

beforeEach(() => {
  scratch = mkdtempSync(join(tmpdir(), "tenkay-open-"));
  vi.stubEnv("HF_HOME", scratch);
  vi.stubEnv("TENKAY_CACHE", join(scratch, "tenkay"));
  for (const variable of ["HF_HUB_CACHE", "HF_HUB_OFFLINE", "HF_TOKEN"]) vi.stubEnv(variable, "");
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(scratch, { recursive: true });
});

function folderOf(files) {
  const folder = mkdtempSync(join(scratch, "model-"));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

async function hubOf(files, name = NAME) {
  const hub = await serveHub(name, folderOf(files));
  vi.stubEnv("HF_ENDPOINT", hub.url);
  return hub;
}

const cached = (...parts) => join(scratch, "hub", "models--acme--tiny", ...parts);
const downloads = (hub) =>
  hub.requests.filter(({ path }) => path.includes("/resolve/")).map(({ path }) => basename(path));
const indexOf = (...shards) =>
  JSON.stringify({ weight_map: Object.fromEntries(shards.map((shard) => [shard, shard])) });

describe("a folder", () => {
  test.each([
    ["safetensors", MODEL],
    ["a PyTorch file", { ...WITHOUT_WEIGHTS, "pytorch_model.bin": pytorch }],
    ["shards", { ...WITHOUT_WEIGHTS, "pytorch_model.bin.index.json": indexOf("a.bin"), "a.bin": pytorch }],
  ])("opens from %s", async (_, files) => {
    const checkpoint = await openCheckpoint(folderOf(files));
    expect(checkpoint).toMatchObject({ revision: null, config: { model_type: "bert" } });
    expect([...readFloats(checkpoint.tensors.get("scalar"))]).toEqual([0.5]);
  });

  test.each([
    [WITHOUT_WEIGHTS, /neither model.safetensors nor pytorch_model.bin/],
    [{ ...WITHOUT_WEIGHTS, "tf_model.h5": "", "flax_model.msgpack": "" }, /only TensorFlow and Flax weights/],
    [{ ...MODEL, "model.safetensors": "version https://git-lfs.github.com/spec/v1\n" }, /git lfs pull/],
    [{ ...MODEL, "model.safetensors": safetensors.subarray(0, -1) }, /model.safetensors is damaged: it is truncated/],
    [{ ...MODEL, "config.json": "{" }, /config.json is damaged/],
    [{ "model.safetensors": safetensors }, /config.json is missing/],
    [{ ...WITHOUT_WEIGHTS, "model.safetensors.index.json": indexOf("a.safetensors") }, /a.safetensors is missing/],
    [{ ...WITHOUT_WEIGHTS, "model.safetensors.index.json": indexOf("../a.safetensors") }, /index.json is damaged/],
  ])("that is unusable is named, with the cause: %#", async (files, cause) => {
    const folder = folderOf(files);
    const error = await openCheckpoint(folder).catch((error) => error);
    expect(error).toMatchObject({ name: "ModelError", message: expect.stringMatching(cause) });
    expect(error.message).toContain(folder);
  });

  test("has a fingerprint that follows its content, even with the size and time unchanged", async () => {
    const folder = folderOf(WITHOUT_WEIGHTS);
    const path = join(folder, "model.safetensors");
    const fingerprintWith = async (value) => {
      await writeSafetensors(path, [
        { name: "a", shape: [2 ** 20], type: "float32", data: () => new Float32Array(2 ** 20).fill(value) },
      ]);
      utimesSync(path, 1000, 1000);
      return (await openCheckpoint(folder)).fingerprint;
    };
    const first = await fingerprintWith(1);
    expect((await openCheckpoint(folder)).fingerprint).toBe(first);
    expect(readdirSync(join(scratch, "tenkay", "digests"))).toHaveLength(1);
    expect(await fingerprintWith(2)).not.toBe(first);
    expect(await fingerprintWith(1)).toBe(first);
    writeFileSync(join(folder, "config.json"), "{}");
    expect((await openCheckpoint(folder)).fingerprint).not.toBe(first);
  });
});

describe("the hub", () => {
  test.each([
    "./nowhere",
    "/no/where",
    "../nowhere",
    "~/nowhere",
    "a/b/c",
    "C:\\nowhere",
    "src/nowhere",
    "nowhere/",
    "x.bin",
    "",
  ])("never hears of the path %j", async (path) => {
    const hub = await hubOf(MODEL);
    await expect(openCheckpoint(path)).rejects.toThrow(`there is no folder "${path}"`);
    expect(hub.requests).toEqual([]);
  });

  test("gives only the files needed, with progress, into the cache's usual layout", async () => {
    const hub = await hubOf({ ...MODEL, "pytorch_model.bin": pytorch, "README.md": "hello", "tenkay.json": "{}" });
    const onDownload = vi.fn();
    const { revision, folder, fingerprint } = await openCheckpoint(NAME, { onDownload });
    expect(downloads(hub)).toEqual(["config.json", "tenkay.json", "vocab.txt", "model.safetensors"]);
    const total = safetensors.length;
    expect(onDownload).toHaveBeenLastCalledWith({ file: "model.safetensors", bytes: total, total });
    expect(readFileSync(cached("refs", "main"), "utf8")).toBe(revision);
    expect(folder).toBe(cached("snapshots", revision));
    expect(readlinkSync(join(folder, "model.safetensors"))).toMatch(/^\.\.\/\.\.\/blobs\/[0-9a-f]{64}$/);
    expect((await openCheckpoint(folderOf({ ...MODEL, "tenkay.json": "{}" }))).fingerprint).toBe(fingerprint);
  });

  test("serves shards, and a name without an owner", async () => {
    await hubOf(
      { ...WITHOUT_WEIGHTS, "model.safetensors.index.json": indexOf("a.safetensors"), "a.safetensors": safetensors },
      "tiny",
    );
    expect((await openCheckpoint("tiny")).tensors.has("scalar")).toBe(true);
  });

  test("is not asked again once a model is cached, though it moves on", async () => {
    const hub = await hubOf(MODEL);
    const first = await openCheckpoint(NAME);
    const newer = hub.publish(folderOf({ ...MODEL, "config.json": '{"newer":true}' }));
    hub.requests.length = 0;
    expect(await openCheckpoint(NAME)).toEqual(first);
    expect(await openCheckpoint(NAME, { revision: first.revision })).toEqual(first);
    expect(hub.requests).toEqual([]);
    expect(await openCheckpoint(`${NAME}@${newer}`)).toMatchObject({
      name: NAME,
      revision: newer,
      config: { newer: true },
    });
    expect(downloads(hub)).toEqual(["config.json"]);
  });

  test("completes a partly cached model from the same commit", async () => {
    const hub = await hubOf(MODEL);
    const first = await openCheckpoint(NAME);
    hub.publish(folderOf({ ...MODEL, "vocab.txt": "newer" }));
    truncateSync(join(first.folder, "model.safetensors"), 100);
    rmSync(join(first.folder, "vocab.txt"));
    expect(await openCheckpoint(NAME)).toEqual(first);
    expect(readFileSync(join(first.folder, "vocab.txt"), "utf8")).toBe(MODEL["vocab.txt"]);
  });

  test("is left alone under HF_HUB_OFFLINE, where a cache without a listing still opens", async () => {
    const hub = await hubOf(MODEL);
    const first = await openCheckpoint(NAME);
    rmSync(cached("trees"), { recursive: true });
    hub.requests.length = 0;
    vi.stubEnv("HF_HUB_OFFLINE", "1");
    expect(await openCheckpoint(NAME)).toEqual(first);
    await expect(openCheckpoint("acme/other")).rejects.toThrow(/acme\/other is not in the cache.*HF_HUB_OFFLINE/);
    expect(hub.requests).toEqual([]);
  });

  test.each(["cut", "corrupt"])("leaves nothing of a %s download, and the next try succeeds", async (fault) => {
    const hub = await hubOf(MODEL);
    hub.fault = fault;
    await expect(openCheckpoint(NAME)).rejects.toThrow(/acme\/tiny: could not download model.safetensors.*try again/);
    expect(readdirSync(cached("blobs"))).toHaveLength(Object.keys(WITHOUT_WEIGHTS).length);
    hub.fault = undefined;
    expect((await openCheckpoint(NAME)).tensors.has("scalar")).toBe(true);
  });

  test("clears what a killed download left, but not what a running one is writing", async () => {
    await hubOf(MODEL);
    const { path } = (await openCheckpoint(NAME)).tensors.get("scalar");
    for (const other of ["killed", "running"]) writeFileSync(`${path}.${other}.incomplete`, "");
    utimesSync(`${path}.killed.incomplete`, 1000, 1000);
    rmSync(path);
    await openCheckpoint(NAME);
    const unfinished = readdirSync(cached("blobs")).filter((name) => name.endsWith(".incomplete"));
    expect(unfinished).toEqual([`${basename(path)}.running.incomplete`]);
  });

  test("can be downloaded from several times at once", async () => {
    await hubOf(MODEL);
    const [first, ...others] = await Promise.all([1, 2, 3].map(() => openCheckpoint(NAME)));
    expect(others).toEqual([first, first]);
    expect(readdirSync(cached("blobs"))).toHaveLength(Object.keys(MODEL).length);
  });

  test("gets the token, and the host that it redirects to does not", async () => {
    const hub = await hubOf(MODEL);
    vi.stubEnv("HF_TOKEN", "made-up");
    await openCheckpoint(NAME);
    const seen = new Set(hub.requests.map(({ host, authorization }) => `${host}: ${authorization}`));
    expect([...seen]).toEqual(["hub: Bearer made-up", "storage: undefined"]);
  });

  test.each([
    [[401], /acme\/tiny is neither a folder nor a public model.*check the name/],
    [[404], /check the name/],
    [[401, "GatedRepo"], /acme\/tiny is gated.*HF_TOKEN/],
    [[403], /gated or blocked/],
    [[503], /HTTP 503.*try again/],
  ])("answering %j gives a remedy", async (refusal, message) => {
    const hub = await hubOf(MODEL);
    hub.refusal = refusal;
    await expect(openCheckpoint(NAME)).rejects.toThrow(message);
  });

  test("is not downloaded from for a wrong revision or an unsupported format", async () => {
    const hub = await hubOf({ ...WITHOUT_WEIGHTS, "model.onnx": "" });
    await expect(openCheckpoint(`${NAME}@v9`)).rejects.toThrow("acme/tiny has no revision v9");
    await expect(openCheckpoint(`${NAME}@../x`)).rejects.toThrow("cannot have the revision");
    await expect(openCheckpoint(NAME)).rejects.toThrow("acme/tiny has only ONNX weights");
    expect(downloads(hub)).toEqual([]);
  });
});
