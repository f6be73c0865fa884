import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Document } from "../../document/types.js";
import type { Forecast, Forecaster } from "../../forecast/forecaster.js";
import { METHODS, type Method } from "../../forecast/methods/table.js";
import type { LoadOptions } from "../../forecast/predictor.js";
import { filingText, type ItemChoice } from "../../forecast/rows/item-text.js";
import type { ForecastInput } from "../../forecast/rows/types.js";
import { sha256 } from "../../hash.js";
import type { Interval } from "../../learn/statistics.js";
import type { Engine } from "../../models/engine.js";
import type { Database } from "../database/schema.js";
import { WorkspaceError } from "../errors.js";
import { Finding } from "../filings/findings.js";
import type { Originals } from "./originals.js";

export interface ForecastChoice {
  /** Its folder. */
  forecaster: string;
  /** Default: its first. */
  target?: string;
  /** The target's last value. Without it and all of `values`, the forecast is from the text alone. */
  previous?: number;
  /** The further columns that it was trained with. */
  values?: Record<string, number>;
  /** Default: the Item that it was trained on, or else all of the filing. */
  item?: ItemChoice;
}

export interface FilingForecast extends Forecast {
  item: ItemChoice | null;
  /** What every method that it holds forecasts, the chosen one among them. */
  methods: ({ method: Method; prediction: number; interval: Interval } & (typeof METHODS)[Method])[];
  engine: Engine;
}

/** Raise it with any change of code that changes a forecast. */
const VERSION = 2;

/** Its settings hold the hashes of its weights and its encoder. */
export const forecasterHash = (folder: string): string => sha256(readFileSync(join(folder, "forecaster.json")));

function inputOf(document: Document, forecaster: Forecaster, choice: ForecastChoice): ForecastInput {
  const { layout, knows } = forecaster;
  const { item = layout.item, previous = null, values = {} } = choice;
  const stranger = Object.keys(values).find((name) => !layout.features.includes(name));
  if (stranger)
    throw new WorkspaceError("input", `the forecaster was not trained with a column ${stranger}; leave it out`);
  const found = filingText(document, item);
  if ("reason" in found)
    throw new WorkspaceError(
      "input",
      `the filing's Item ${item} cannot be read (${found.reason}); choose another filing`,
    );
  const { ticker, company, cik, filed, period } = document.cover;
  return {
    text: found.prose,
    company: [ticker, company, cik].find((name) => name && knows(name)),
    date: filed ?? period,
    previous: Object.fromEntries(layout.targets.map((target) => [target, previous])),
    features: values,
  };
}

/** Forecasts from stored filings. What `predict` gives is kept. */
export class Forecasts {
  constructor(
    private readonly database: Database,
    private readonly originals: Originals,
  ) {}

  /** Null until `predict` has been asked for the same. */
  async stored(filing: string, choice: ForecastChoice): Promise<FilingForecast | null> {
    return this.findingOf(filing, choice).read();
  }

  async predict(filing: string, choice: ForecastChoice, options: LoadOptions = {}): Promise<FilingForecast> {
    const finding = this.findingOf(filing, choice);
    const stored = await finding.read();
    if (stored) return stored;
    const document = await this.originals.document(filing);
    const forecaster = await (await import("../../forecast/forecaster.js")).loadForecaster(choice.forecaster, options);
    try {
      const [reading, { target }] = [await forecaster.read(inputOf(document, forecaster, choice)), choice];
      const forecast = await reading.predict({ target });
      const methods: FilingForecast["methods"] = [];
      for (const method of reading.methods(target)) {
        const { prediction, interval } = await reading.predict({ target, method, shapley: false });
        if (interval.every(Number.isFinite)) methods.push({ method, ...METHODS[method], prediction, interval });
      }
      const item = choice.item ?? forecaster.layout.item ?? null;
      return await finding.keep({ ...forecast, item, methods, engine: forecaster.engine });
    } finally {
      await forecaster.release();
    }
  }

  private findingOf(filing: string, choice: ForecastChoice): Finding<FilingForecast> {
    const { forecaster, target, previous, values = {}, item } = choice;
    const given = [target, previous, Object.entries(values).sort(), item];
    return new Finding(this.database, filing, ["forecast", VERSION, forecasterHash(forecaster), ...given]);
  }
}
