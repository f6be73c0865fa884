import { createRoute, z } from "@hono/zod-openapi";
import { Forecast, ForecastQuery, Models } from "../schemas/models.js";
import { Baseline, FilingRisk, RiskChange, RiskChoice } from "../schemas/risk.js";
import { gives, OfFiling, router } from "./common.js";

// None of these runs or downloads a model. Only a job does.

export const modelRoutes = router()
  .openapi(
    createRoute({ method: "get", path: "/models", summary: "The models on offer", responses: gives(Models) }),
    async (c) => c.json(await c.var.services.readers.ask("models"), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: "/filings/{id}/risk",
      summary: "A filing's risk factors and, once they are scored, the explanation",
      request: { params: OfFiling, query: RiskChoice },
      responses: gives(FilingRisk),
    }),
    async (c) => c.json(await c.var.services.readers.ask("risk", c.req.valid("param").id, c.req.valid("query")), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: "/filings/{id}/risk/changes",
      summary: "What became of each risk factor since an earlier filing, with its redline",
      request: { params: OfFiling, query: z.object({ baseline: Baseline.optional() }) },
      responses: gives(z.object({ baseline: z.string(), changes: z.array(RiskChange) })),
    }),
    async (c) =>
      c.json(
        await c.var.services.readers.ask("riskChanges", c.req.valid("param").id, c.req.valid("query").baseline),
        200,
      ),
  )
  .openapi(
    createRoute({
      method: "get",
      path: "/filings/{id}/forecast",
      summary: "The forecast that a job with the same choices made, or null",
      request: { params: OfFiling, query: ForecastQuery },
      responses: gives(z.object({ forecast: Forecast.nullable() })),
    }),
    async (c) =>
      c.json(
        { forecast: await c.var.services.readers.ask("forecast", c.req.valid("param").id, c.req.valid("query")) },
        200,
      ),
  );
