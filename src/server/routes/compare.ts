import { createRoute, z } from "@hono/zod-openapi";
import type { ExportFormat } from "../../workspace/export/export.js";
import { MonthsInQuery, SegmentKind, Selection } from "../schemas/common.js";
import { RiskChoice, RiskComparison } from "../schemas/risk.js";
import { Comparison } from "../schemas/series.js";
import { download, file, gives, givesFile, router } from "./common.js";

const TYPES: Record<ExportFormat, string> = {
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
  csv: "text/csv",
  jsonl: "application/jsonl",
  parquet: "application/vnd.apache.parquet",
};

export const compareRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: "/compare",
      summary: "Companies' segments in their latest periods: size, growth and margin",
      request: { query: Selection.extend({ months: MonthsInQuery.optional(), kind: SegmentKind.optional() }) },
      responses: gives(Comparison),
    }),
    async (c) => c.json(await c.var.services.readers.ask("compare", c.req.valid("query")), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: "/compare/risk",
      summary: "Companies' latest 10-Ks under unified headings (default: general), as far as they are scored",
      request: { query: Selection.extend(RiskChoice.omit({ baseline: true }).shape) },
      responses: gives(RiskComparison),
    }),
    async (c) => c.json(await c.var.services.readers.ask("compareRisk", c.req.valid("query")), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: "/export",
      summary: "Companies' series, as a file",
      request: { query: Selection.extend({ format: z.enum(Object.keys(TYPES) as ExportFormat[]).default("xlsx") }) },
      responses: givesFile(...Object.values(TYPES)),
    }),
    async (c) => {
      const [{ readers }, { format, ...selection }] = [c.var.services, c.req.valid("query")];
      const [only, ...others] = selection.companies ?? [];
      const company = only && others.length === 0 && !selection.sector ? await readers.ask("company", only) : null;
      const name = [company?.tickers[0] ?? company?.name, "segments", selection.asOf].filter(Boolean).join("-");
      return file(await readers.ask("export", format, selection), TYPES[format], download(`${name}.${format}`));
    },
  );
