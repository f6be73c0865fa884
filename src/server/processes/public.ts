import { basename, isAbsolute } from "node:path";
import type { Engine } from "../../models/engine.js";
import type { RiskExplanation } from "../../risk/explain.js";
import type { Company } from "../../workspace/companies/grouping.js";
import type { RiskChoice } from "../../workspace/views/risks.js";
import { modelFolder } from "../models.js";
import type { Settings } from "../settings.js";

// A client names models, and is told names. These turn names into the server's paths, and back.

export type NamedRiskChoice = Omit<RiskChoice, "headingsModel">;

export const lastName = (name: string): string => (isAbsolute(name) ? basename(name) : name);

export function riskChoiceOf(settings: Settings, { baseline, headings, forecaster }: NamedRiskChoice): RiskChoice {
  return {
    baseline,
    headings,
    headingsModel: settings.headingsModel,
    forecaster: forecaster && modelFolder(settings, "forecaster", forecaster),
  };
}

export function publicEngine(engine: Engine): Engine {
  return { ...engine, model: { ...engine.model, name: lastName(engine.model.name) } };
}

export function publicExplanation(explanation: RiskExplanation | null): RiskExplanation | null {
  const engine = explanation?.scorer.engine;
  return engine ? { ...explanation, scorer: { ...explanation.scorer, engine: publicEngine(engine) } } : explanation;
}

export type PublicCompany = Omit<Company, "filings" | "aliases"> & { filingCount: number };

export function publicCompany({ filings, aliases: _, ...company }: Company): PublicCompany {
  return { ...company, filingCount: filings.length };
}
