import { listInputs } from "../../document/folders.js";
import type { Document } from "../../document/types.js";
import { messageOf } from "../../errors.js";
import { type Forecast, type Forecaster, loadForecaster, type PredictOptions } from "../../forecast/forecaster.js";
import { METHODS } from "../../forecast/methods/table.js";
import type { LoadOptions } from "../../forecast/predictor.js";
import { filingText } from "../../forecast/rows/item-text.js";
import { type ReadRowsOptions, readForecastRows } from "../../forecast/rows/read.js";
import type { ForecastInput } from "../../forecast/rows/types.js";
import { RowsError } from "../../rows/errors.js";
import { holdsRows } from "../../rows/read.js";
import { jsonLines } from "../../rows/write-json-lines.js";
import { type FilingFlags, leftOut, openFiling } from "../filing.js";
import { announce } from "../models/announce.js";
import { note, onProgress } from "../progress.js";
import { fail, print } from "../streams.js";
import { signed } from "../views/bars.js";
import { withPlaces } from "../views/places.js";
import { alignColumns, formatSpan, printable, shorten } from "../views/text.js";

interface Flags extends LoadOptions, PredictOptions, FilingFlags, Pick<ReadRowsOptions, "columns" | "item"> {
  previous?: number;
  company?: string;
  values?: Record<string, number>;
  top?: number;
  json?: boolean;
}

interface Source {
  fields: { file: string; id?: string };
  input: ForecastInput & { gap?: string };
  document?: Document;
}

const OPENING_WIDTH = 90;

async function* sourcesIn(file: string, { layout, knows }: Forecaster, flags: Flags): AsyncGenerator<Source> {
  const options = { ...layout, ...flags, forPrediction: true };
  if (holdsRows(file)) {
    if (flags.previous !== undefined || flags.values)
      throw new Error("rows have their own numbers; leave out --previous and --values");
    for await (const input of readForecastRows(file, options)) {
      if (flags.asOf && !input.date) throw new Error(`the row ${input.id} has no date, so --as-of cannot place it`);
      if (!flags.asOf || (input.date as string) <= flags.asOf) yield { fields: { file, id: input.id }, input };
    }
    return;
  }
  const document = await openFiling(file, flags);
  if (!document) return note(`warning: ${file}: ${leftOut(flags)}`);
  const found = filingText(document, options.item);
  if ("reason" in found) throw new Error(`its Item ${options.item} cannot be read (${found.reason})`);
  const { cover } = document;
  if (!options.item && cover.form)
    note(`warning: ${file}: all of the filing is read; if the rows held one Item, name it with --item`);
  const previous = Object.fromEntries(layout.targets.map((target) => [target, flags.previous ?? null]));
  yield {
    document,
    fields: { file, ...cover },
    input: {
      text: found.prose,
      company: flags.company ?? [cover.ticker, cover.company, cover.cik].find((name) => name && knows(name)),

      // It was filed after its period ended, so nothing from before that is hindsight.
      date: cover.filed ?? cover.period,
      previous,
      features: flags.values,
    },
  };
}

function forecastText(
  name: string,
  { target, prediction, interval, coverage, method, chunks }: Forecast,
  top = 5,
): string {
  const [value, low, high] = [prediction, ...interval].map((number) => number.toPrecision(4));
  const summary = `${name}: ${target} ${value}, ${Math.floor(100 * coverage + 1e-9)}% interval ${low} to ${high}, by ${METHODS[method].title}`;
  const rows = chunks
    .toSorted((a, b) => Math.abs(b.value ?? 0) - Math.abs(a.value ?? 0) || b.weight - a.weight)
    .slice(0, top)
    .map(({ opening, value, weight, span }) => [
      shorten(opening.replace(/\s+/g, " "), OPENING_WIDTH),
      value === null ? "" : signed(value, 4),
      weight.toFixed(3),
      formatSpan(span),
    ]);
  return `${printable(summary)}\n\n${alignColumns([["Passage", "Shapley", "Attention", "Source"], ...rows], 1)}\n`;
}

export async function predict(folder: string, paths: string[], flags: Flags): Promise<void> {
  const forecaster = await loadForecaster(folder, { ...flags, onProgress });
  const { engine, layout } = forecaster;
  const targets = flags.target === undefined ? layout.targets : [flags.target];
  if (flags.previous !== undefined && targets.length > 1)
    throw new Error(`--previous needs --target, one of ${targets.join(", ")}`);
  const stranger = Object.keys(flags.values ?? {}).find((name) => !layout.features.includes(name));
  if (stranger) throw new Error(`it was not trained with a column ${stranger}`);
  announce(engine, flags.asOf);
  const told = new Set<string>();

  async function show({ fields, input, document }: Source, name: string): Promise<void> {
    if (input.gap) throw new Error(`its filing gives no text (${input.gap})`);
    const reading = await forecaster.read(input);
    for (const target of targets) {
      const forecast = await reading.predict({ ...flags, target });
      for (const warning of forecast.warnings.filter((warning) => !told.has(warning)))
        note(`warning: ${name}: ${warning}`);
      for (const warning of forecast.warnings) told.add(warning);
      await print(
        flags.json
          ? jsonLines([{ ...fields, ...(document ? withPlaces(forecast, document) : forecast), ...engine }])
          : forecastText(name, forecast, flags.top),
      );
    }
  }

  for (const { file } of listInputs(paths)) {
    try {
      for await (const source of sourcesIn(file, forecaster, flags)) {
        const name = source.fields.id ?? file;
        await show(source, name).catch((error: unknown) => fail(`${name}: ${messageOf(error)}`));
      }
    } catch (error) {
      fail(error instanceof RowsError ? error.message : `${file}: ${messageOf(error)}`);
    }
  }
}
