import { join } from "node:path";
import { readForecastRows } from "../../forecast/rows/read.js";
import { readWordList } from "../../forecast/rows/word-list.js";
import { FILES } from "../../forecast/saved.js";
import { type ForecastOptions, trainForecaster } from "../../forecast/train.js";
import { announce } from "../models/announce.js";
import { supervise } from "../models/supervise.js";
import { note } from "../progress.js";
import { showResult } from "./results.js";

interface Flags extends Omit<ForecastOptions, "words"> {
  target?: string[];
  words?: string;
  encoding?: string;
  json?: boolean;
}

export async function train(paths: string[], { target: targets, words: list, ...flags }: Flags): Promise<void> {
  const words = list === undefined ? undefined : await readWordList(list);
  const tune = flags.tune ?? (flags.topLayers === undefined ? undefined : "top");
  await supervise(flags.device, async (options) => {
    const rows = readForecastRows(paths, { ...flags, targets });
    const result = await trainForecaster(rows, { ...flags, ...options, targets, words, tune });
    announce(result.engine);
    await showResult(result, flags.json);
    note(`the report is ${join(flags.out, FILES.report)}`);
  });
}
