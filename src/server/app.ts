import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono, type MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { except } from "hono/combine";
import { HTTPException } from "hono/http-exception";
import { type Access, refuseForeign, requireToken } from "./access.js";
import { api, openApiDocument } from "./api.js";
import { ServerError, STATUSES } from "./errors.js";
import type { Env } from "./routes/common.js";
import type { Services } from "./services.js";
import { LIMITS, packageFolder } from "./settings.js";

/** Charts write their own style elements. */
const APP_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self'",
  "connect-src 'self'",
  "frame-src 'self'",
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
].join("; ");

/** A route may set its own. */
const USUAL_HEADERS = {
  "Content-Security-Policy": APP_POLICY,
  "Cache-Control": "no-store",
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
  "X-DNS-Prefetch-Control": "off",
};

const usualHeaders: MiddlewareHandler = async (c, next) => {
  await next();
  for (const [name, value] of Object.entries(USUAL_HEADERS))
    if (!c.res.headers.has(name)) c.res.headers.set(name, value);
};

const refuseLarge = bodyLimit({
  maxSize: LIMITS.bodyBytes,
  onError() {
    throw new ServerError("too-large", `the body is over ${LIMITS.bodyBytes / 1e6} MB; send files to /api/uploads`);
  },
});

/** To count a body of no stated length, Hono copies the request, and it cannot copy the Node adapter's stand-in. */
const limitBody: MiddlewareHandler = (c, next) => {
  const { url, method, headers, body } = c.req.raw;
  if (body && !headers.has("content-length")) c.req.raw = new Request(url, { method, headers, body, duplex: "half" });
  return refuseLarge(c, next);
};

function addWebApp(app: Hono<Env>): void {
  const root = join(packageFolder(), "dist", "web");
  app.get("/assets/*", async (c, next) => {
    await next();
    // Their names hold a hash of their content.
    if (c.res.ok) c.res.headers.set("Cache-Control", "private, max-age=31536000, immutable");
  });
  app.get("*", serveStatic({ root }));
  app.get("*", async (c) => {
    if (c.req.path.startsWith("/assets/")) return c.notFound();
    const page = await readFile(join(root, "index.html"), "utf8").catch(() => {
      throw new ServerError("internal", "the web app has not been built; run npm run build");
    });
    return c.html(page);
  });
}

export function createApp(services: Services, access: Access): Hono<Env> {
  const app = new Hono<Env>();
  app.use(usualHeaders, refuseForeign(access));
  if (access.token !== undefined) app.use(requireToken(access.token));
  app.use("/api/*", except("/api/uploads", limitBody), (c, next) => {
    c.set("services", services);
    return next();
  });
  app.route("/api", api);
  app.get("/api/openapi.json", (c) => c.json(openApiDocument()));
  app.all("/api/*", (c) => c.notFound());
  addWebApp(app);

  app.notFound(() => {
    throw new ServerError("unknown", "there is no such route; /api/openapi.json lists them");
  });
  app.onError((error, c) => {
    const isMalformed = error instanceof HTTPException && error.status < 500;
    const cause = isMalformed ? new ServerError("input", "the body is not JSON; send it as application/json") : error;
    const failure = services.failureOf(cause);
    // The rest of the body is never read, so the connection cannot carry another request.
    if (failure.code === "too-large") c.header("Connection", "close");
    return c.json({ error: failure }, STATUSES[failure.code]);
  });
  return app;
}
