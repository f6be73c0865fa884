import { createRoute, z } from "@hono/zod-openapi";
import { count, OwnedFiling, Span } from "../schemas/common.js";
import { FilingContents, Place, TableCell } from "../schemas/filings.js";
import { file, gives, givesFile, LASTING, OfFiling, Removed, router, takes } from "./common.js";

const Position = count(0, Number.MAX_SAFE_INTEGER);

/** It holds even if the page is opened outside its frame. The one request that it allows is for its own pages. */
function filingPolicy(host: string, id: string): string {
  return [
    "sandbox allow-same-origin",
    "default-src 'none'",
    "style-src 'unsafe-inline'",
    // A policy has no way to write an IPv6 address.
    `img-src data: ${host.startsWith("[") ? "'self'" : `${host}/api/filings/${id}/pages/`}`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'self'",
  ].join("; ");
}

export const filingRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: "/filings",
      summary: "The latest filings of all companies",
      request: { query: z.object({ limit: count(1, 200).default(20) }) },
      responses: gives(z.array(OwnedFiling)),
    }),
    async (c) => c.json(await c.var.services.readers.ask("latest", c.req.valid("query").limit), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: "/filings/{id}",
      summary: "A filing's cover, documents, Items and pages",
      request: { params: OfFiling },
      responses: gives(FilingContents),
    }),
    async (c) => c.json(await c.var.services.readers.ask("filing", c.req.valid("param").id), 200),
  )
  .openapi(
    createRoute({
      method: "delete",
      path: "/filings/{id}",
      summary: "Remove a filing",
      request: { params: OfFiling },
      responses: gives(Removed),
    }),
    async (c) => c.json({ removed: await c.var.services.readers.ask("removeFiling", c.req.valid("param").id) }, 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: "/filings/{id}/html",
      summary: "The original, sanitised, with its text marked by source position",
      request: { params: OfFiling },
      responses: givesFile("text/html"),
    }),
    async (c) => {
      const { id } = c.req.valid("param");
      return file(await c.var.services.readers.ask("html", id), "text/html; charset=utf-8", {
        "Content-Security-Policy": filingPolicy(c.req.header("host") as string, id),
        "Cache-Control": "private, max-age=600",
      });
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: "/filings/{id}/pages/{page}",
      summary: "A picture of a page of a PDF or a scan",
      request: { params: OfFiling.extend({ page: count(1, 100_000) }) },
      responses: givesFile("image/jpeg"),
    }),
    async (c) => {
      const { id, page } = c.req.valid("param");
      return file(await c.var.services.painters.ask("picture", id, page), "image/jpeg", LASTING);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: "/filings/{id}/cells",
      summary: "The numbers in its tables: all, or those that overlap a span",
      request: { params: OfFiling, query: z.object({ start: Position.optional(), end: Position.optional() }) },
      responses: gives(z.array(TableCell)),
    }),
    async (c) => {
      const { start = 0, end = Infinity } = c.req.valid("query");
      return c.json(await c.var.services.readers.ask("cells", c.req.valid("param").id, [start, end]), 200);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: "/filings/{id}/places",
      summary: "The pages and boxes of spans in a PDF or a scan",
      request: { params: OfFiling, body: takes(z.object({ spans: z.array(Span).max(5000) })) },
      responses: gives(z.array(z.array(Place))),
    }),
    async (c) =>
      c.json(await c.var.services.readers.ask("places", c.req.valid("param").id, c.req.valid("json").spans), 200),
  );
