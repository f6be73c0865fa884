import { router } from "./routes/common.js";
import { companyRoutes } from "./routes/companies.js";
import { compareRoutes } from "./routes/compare.js";
import { filingRoutes } from "./routes/filings.js";
import { homeRoutes } from "./routes/home.js";
import { jobRoutes } from "./routes/jobs.js";
import { modelRoutes } from "./routes/models.js";
import { pageRoutes } from "./routes/pages.js";
import { packageVersion } from "./settings.js";

const root = router();
root.openAPIRegistry.registerComponent("securitySchemes", "token", { type: "http", scheme: "bearer" });

export const api = root
  .route("/", homeRoutes)
  .route("/", companyRoutes)
  .route("/", filingRoutes)
  .route("/", compareRoutes)
  .route("/", modelRoutes)
  .route("/", pageRoutes)
  .route("/", jobRoutes);

/** For Hono's client: `hc<Api>("/api")`. */
export type Api = typeof api;

export function openApiDocument(): object {
  return root.getOpenAPI31Document({
    openapi: "3.1.0",
    info: { title: "Tenkay", version: packageVersion() },
    servers: [{ url: "/api" }],
    security: [{}, { token: [] }],
  });
}
