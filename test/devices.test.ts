import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { loadModel } from "../src/models/model.js";
import { add } from "../src/tensor/ops.js";
import { compile } from "../src/tensor/program.js";
import { constant } from "../src/tensor/tensor.js";
import { objects, tenkay } from "./support/command.js";
import { emptyFolder } from "./support/folders.js";
import { tiny } from "./support/models.js";
import { parity, Reference } from "./support/parity.js";

const SCORE = ["sentiment", "--text", "net sales rose", "--model", tiny("bert"), "--json"];
/** A Vulkan driver that runs on the processor, from Debian's chromium-common. */
const SWIFTSHADER = "/usr/lib/chromium/vk_swiftshader_icd.json";
const hasSoftwareVulkan = existsSync(SWIFTSHADER);
process.env.VK_ICD_FILENAMES = SWIFTSHADER;

const node = (args, env) => spawnSync(process.execPath, args, { encoding: "utf8", env: { ...process.env, ...env } });

test("the runtime's telemetry is off before its library loads, whatever the environment says", () => {
  // If it were on, the library is not loaded, so a failure sends nothing either.
  const watch = `const load = process.dlopen;
    process.dlopen = (...args) => {
      const isRuntime = args[1].includes("onnxruntime");
      if (isRuntime) console.error("telemetry disabled: " + process.env.ORT_DISABLE_TELEMETRY);
      if (!isRuntime || process.env.ORT_DISABLE_TELEMETRY === "1") load(...args);
    };`;
  const home = emptyFolder();
  const preload = ["--import", `data:text/javascript,${encodeURIComponent(watch)}`];
  const { stderr, status } = node([...preload, "dist/cli/main.js", ...SCORE], {
    ORT_DISABLE_TELEMETRY: "0",
    HOME: home,
  });
  expect(stderr).toContain("telemetry disabled: 1");
  expect({ status, written: readdirSync(home) }).toEqual({ status: 0, written: [] });
});

describe.runIf(hasSoftwareVulkan)("on WebGPU", () => {
  // Compiling shaders is nearly all of the work, and the runtime forgets them when its last session ends.
  beforeAll(async () => {
    const one = constant(Float32Array.of(1), [1]);
    const program = await compile([add(one, one)], { device: "webgpu" });
    return () => program.release();
  });

  test.each(["bert", "roberta", "bart", "longformer", "nystromformer", "layoutlmv3"])(
    "%s gives the outputs and gradients of transformers",
    async (kind) => {
      const reference = new Reference(`test/fixtures/references/${kind}.safetensors`);
      const differences = await parity(await loadModel(tiny(kind)), reference, { device: "webgpu" });
      expect(Object.entries(differences).filter(([, size]) => !(size < 1e-4))).toEqual([]);
    },
  );
});

test.runIf(hasSoftwareVulkan)("a result says which device computed it", () => {
  const [[cpu], [gpu]] = [objects(tenkay(...SCORE)), objects(tenkay(...SCORE, "--device", "webgpu"))];
  expect([cpu.device, gpu.device]).toEqual(["cpu", "webgpu"]);
  expect(gpu.score).toBeCloseTo(cpu.score, 4);
});

test.runIf(process.platform === "linux").each([
  ["webgpu", { VK_ICD_FILENAMES: "none.json" }, /needs a GPU with a Vulkan/],
  ["cuda", { CUDA_VISIBLE_DEVICES: "" }, /needs an NVIDIA GPU/],
])("without a GPU, %s is an error and the processor does not stand in", (device, env, remedy) => {
  const { stdout, stderr, status } = node(["dist/cli/main.js", ...SCORE, "--device", device], env);
  expect(stderr).toMatch(remedy);
  expect({ stdout, status }).toEqual({ stdout: "", status: 1 });
});
