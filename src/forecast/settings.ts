import { z } from "zod";
import { checkedSettings } from "../models/training/settings.js";

const count = z.int().positive();
const rate = z.number().positive().max(1);

export const TUNINGS = ["none", "all-but-last", "all", "top"] as const;

const Settings = z.object({
  /** The head's learning rates, of which validation chooses one. The default is the paper's eight. */
  rates: z.array(rate).min(1).max(100).default([6e-4, 7e-4, 8e-4, 9e-4, 1e-3, 1.1e-3, 1.2e-3, 1.3e-3]),
  epochs: count.default(8),
  batchSize: count.default(16),
  /** Training stops after this many epochs without a gain. */
  patience: count.default(2),
  seed: z.int().default(0),
  /** Divides the pooled vector by the number of chunks, as the paper does. */
  divideByChunks: z.boolean().default(false),
  /** Also tries the head with its attention drawn to a telling kind of passage, if there is one. */
  focus: z.boolean().default(true),
  /** The share of outcomes that an interval is to hold. */
  coverage: z.number().gt(0).lt(1).default(0.9),
  /** Which of the encoder's layers are trained. */
  tune: z.enum(TUNINGS).default("none"),
  topLayers: count.default(2),
  tuneEpochs: count.default(2),
  tuneBatchSize: count.default(4),
  tuneRate: rate.default(2e-5),
  /** Days from a row's date until its target is known, for rows that do not say. */
  horizon: z.int().nonnegative().max(36_500).optional(),
  testFrom: z.iso.date().optional(),
  validationFrom: z.iso.date().optional(),
  keepOverlap: z.boolean().default(false),
  /** Also tests on each year in turn, from the years before it. */
  walkForward: z.boolean().default(false),
});

/** What decides what a forecaster learns, beside its rows and its encoder. */
export type Settings = z.infer<typeof Settings>;

export function settingsOf(given: Partial<Settings>): Settings {
  return checkedSettings(Settings, given);
}
