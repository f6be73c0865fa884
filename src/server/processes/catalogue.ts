import { existsSync } from "node:fs";
import { DEFAULT_NLI_MODEL } from "../../classify/nli.js";
import type { IsoDate } from "../../document/types.js";
import type { ItemChoice } from "../../forecast/rows/item-text.js";
import { readSaved } from "../../forecast/saved.js";
import { HubCache } from "../../models/checkpoint/hub-cache.js";
import { findWholeWeights } from "../../models/checkpoint/weights.js";
import { ModelError } from "../../models/errors.js";
import { DEFAULT_SMALL_ENCODER } from "../../models/options.js";
import { offeredModels } from "../models.js";
import type { Settings } from "../settings.js";
import { forClient } from "../wording.js";
import { lastName } from "./public.js";

export interface Catalogue {
  forecasters: { name: string; targets: string[]; features: string[]; item: ItemChoice | null; knownUntil: IsoDate }[];
  classifiers: { name: string }[];
  /** The model that each kind of work needs, and whether it is on this machine. */
  needs: Record<"risk" | "headings" | "explain", { name: string; downloaded: boolean }>;
  warnings: string[];
}

function need(model: string): Catalogue["needs"]["risk"] {
  if (existsSync(model)) return { name: lastName(model), downloaded: true };
  const [name = "", revision = "main"] = model.split("@");
  const cache = new HubCache(name);
  const commit = cache.pinnedCommit(revision);
  return { name: lastName(model), downloaded: Boolean(commit && findWholeWeights(cache.snapshot(commit))) };
}

/** It makes no request. One damaged forecaster does not hide the others. */
export async function catalogueOf(settings: Settings): Promise<Catalogue> {
  const [forecasters, warnings]: [Catalogue["forecasters"], string[]] = [[], []];
  for (const [name, folder] of offeredModels(settings, "forecaster")) {
    try {
      const { layout, knownUntil } = await readSaved(folder);
      forecasters.push({
        name,
        targets: layout.targets,
        features: layout.features,
        item: layout.item ?? null,
        knownUntil,
      });
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      warnings.push(`${name}: ${forClient(error.message, settings)}`);
    }
  }
  return {
    forecasters,
    classifiers: Array.from(offeredModels(settings, "classifier").keys(), (name) => ({ name })),
    needs: {
      risk: need(DEFAULT_NLI_MODEL),
      headings: need(settings.headingsModel ?? DEFAULT_SMALL_ENCODER),
      explain: need(settings.explainModel ?? DEFAULT_NLI_MODEL),
    },
    warnings,
  };
}
