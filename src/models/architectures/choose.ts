import { ZodError } from "zod";
import { ModelError } from "../errors.js";
import { bart } from "./bart.js";
import { bert } from "./bert.js";
import { layoutlmv3 } from "./layoutlmv3.js";
import { longformer } from "./longformer.js";
import { nystromformer } from "./nystromformer.js";
import { roberta } from "./roberta.js";
import type { Architecture, Define } from "./types.js";

const BY_MODEL_TYPE = new Map<unknown, Define>(
  Object.entries({ bert, roberta, bart, longformer, nystromformer, layoutlmv3 }),
);

export function architectureOf(modelName: string, config: Record<string, unknown>): Architecture {
  // The oldest checkpoints, FinBERT's among them, name no type.
  const type = config.model_type ?? "bert";
  const define = BY_MODEL_TYPE.get(type);
  if (!define) {
    const known = [...BY_MODEL_TYPE.keys()].join(", ");
    throw new ModelError(
      "unsupported",
      `${modelName} is of the type ${JSON.stringify(type)}; choose a model of one of these: ${known}`,
    );
  }
  try {
    return define(config);
  } catch (error) {
    if (!(error instanceof ZodError)) throw error;
    const field = String(error.issues[0]?.path[0]);
    const setting = `${field} to ${JSON.stringify(config[field])} (${error.issues[0]?.message})`;
    throw new ModelError(
      "unsupported",
      `${modelName}: its config.json sets ${setting}; correct it, or choose another model`,
    );
  }
}
