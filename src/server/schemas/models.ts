import { z } from "@hono/zod-openapi";
import { Amount, Engine, Interval, Name, Span, Warnings } from "./common.js";

const Item = z.enum(["1A", "7"]);
const Need = z.object({ name: z.string(), downloaded: z.boolean() });

export const Models = z
  .object({
    forecasters: z.array(
      z.object({
        name: z.string(),
        targets: z.array(z.string()),
        features: z.array(z.string()),
        item: Item.nullable(),
        knownUntil: z.string(),
      }),
    ),
    classifiers: z.array(z.object({ name: z.string() })),
    needs: z
      .object({ risk: Need, headings: Need, explain: Need })
      .describe("The model that each kind of job needs. A job downloads one that is not here"),
    warnings: Warnings,
  })
  .openapi("Models");
export type Models = z.infer<typeof Models>;

export const ForecastChoice = z.object({
  forecaster: Name,
  target: Name.optional(),
  item: Item.optional(),
  previous: z.number().optional().describe("The target's last value"),
  values: z.record(z.string(), z.number()).optional().describe("The further columns that it was trained with"),
});

function fromJson(text: unknown): unknown {
  try {
    return JSON.parse(String(text));
  } catch {
    return text;
  }
}

export const ForecastQuery = ForecastChoice.extend({
  previous: z.string().transform(fromJson).pipe(z.number()).optional(),
  values: z.string().transform(fromJson).pipe(ForecastChoice.shape.values.unwrap()).optional().describe("As JSON"),
});

export const Forecast = z
  .object({
    target: z.string(),
    method: z.string().describe("The one that won on validation"),
    prediction: z.number(),
    interval: Interval,
    coverage: z.number(),
    baseline: Amount.describe("The forecast with no text. The chunks' values sum to the difference"),
    item: Item.nullable(),
    methods: z.array(
      z.object({
        method: z.string(),
        title: z.string(),
        readsText: z.boolean(),
        isBaseline: z.boolean(),
        prediction: z.number(),
        interval: Interval.describe("Its width is that quantile of the method's errors on validation"),
      }),
    ),
    chunks: z.array(z.object({ span: Span, opening: z.string(), weight: z.number(), value: Amount })),
    engine: Engine,
    warnings: Warnings,
  })
  .openapi("Forecast");
export type Forecast = z.infer<typeof Forecast>;

export const Explanation = z
  .object({
    text: z.string(),
    baselineText: z.string(),
    outputs: z.array(
      z.object({
        label: z.string(),
        value: z.number(),
        baseline: z.number(),
        attributions: z.array(
          z.object({ feature: z.string(), against: z.string(), span: Span, value: z.number(), interval: Interval }),
        ),
      }),
    ),
    exact: z.boolean(),
    evaluations: z.int(),
    engine: Engine,
  })
  .openapi("Explanation");
export type Explanation = z.infer<typeof Explanation>;
