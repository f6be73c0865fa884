import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import type { InferenceSession, Tensor } from "onnxruntime-common";
import type { OnnxModel } from "./onnx.js";

export const DEVICES = ["cpu", "webgpu", "cuda"] as const;
export type Device = (typeof DEVICES)[number];

export interface RuntimeOptions {
  /** Default: `cpu`. */
  device?: Device;
  /** Default: one for each core that the process may use. */
  threads?: number;
}

/** The device that was asked for cannot be used. Another is never used in its place. */
export class DeviceError extends Error {
  override readonly name = "DeviceError";
}

interface Runtime {
  InferenceSession: typeof InferenceSession;
  Tensor: typeof Tensor;
}

const NEEDS: Record<Device, string> = {
  cpu: "ONNX Runtime runs on Linux and Windows (x64 or Arm) and on macOS (Arm)",
  webgpu: "it needs a GPU with a Vulkan, Direct3D 12 or Metal driver; otherwise use the device cpu",
  cuda: "it needs an NVIDIA GPU, CUDA with cuDNN, and `npm install onnxruntime-node` beside Tenkay; otherwise use the device cpu",
};

function unusable(device: Device, error: unknown): DeviceError {
  const cause = String(error instanceof Error ? error.message : error).split("\n")[0];
  return new DeviceError(`the device ${device} cannot be used (${cause}): ${NEEDS[device]}`, { cause: error });
}

function loadRuntime(device: Device): Runtime {
  // The library reads this when it loads. Without it, it reports to Microsoft.
  process.env.ORT_DISABLE_TELEMETRY = "1";
  try {
    // CUDA's libraries are too large to ship, so they come with the runtime's own package.
    return createRequire(import.meta.url)(device === "cuda" ? "onnxruntime-node" : "#onnxruntime");
  } catch (error) {
    throw unusable(device, error);
  }
}

export async function startSession(
  { bytes, folder }: OnnxModel,
  { device = "cpu", threads = availableParallelism() }: RuntimeOptions,
): Promise<{ session: InferenceSession; runtime: Runtime }> {
  const runtime = loadRuntime(device);
  const options: InferenceSession.SessionOptions = {
    executionProviders: [device],
    intraOpNumThreads: threads,
    // Memory is planned for each shape of input, and few batches have the same.
    enableMemPattern: false,
    logSeverityLevel: 4,
    extra: {
      session: {
        set_denormal_as_zero: "1",
        force_spinning_stop: "1",
        ...(folder && { model_external_initializers_file_folder_path: folder }),
      },
    },
  };
  try {
    return { session: await runtime.InferenceSession.create(bytes, options), runtime };
  } catch (error) {
    throw device === "cpu" ? error : unusable(device, error);
  }
}
