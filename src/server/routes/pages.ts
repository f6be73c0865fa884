import { createRoute, z } from "@hono/zod-openapi";
import { ServerError } from "../errors.js";
import { count, Flag, Name } from "../schemas/common.js";
import { Page, PageQueue } from "../schemas/pages.js";
import { download, file, gives, givesFile, LASTING, router, takes } from "./common.js";

const OfPage = z.object({ id: Name });
const Filter = z.object({
  label: Name.optional(),
  unfamiliar: Flag.optional(),
  reviewed: Flag.optional(),
  limit: count(1, 1000).default(200),
  offset: count(0, Number.MAX_SAFE_INTEGER).optional(),
});

export const pageRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: "/pages",
      summary: "Sorted pages, with the unfamiliar first",
      request: { query: Filter },
      responses: gives(PageQueue),
    }),
    async (c) => c.json(await c.var.services.readers.ask("pages", c.req.valid("query")), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: "/pages/rows",
      summary: "The reviewed pages, as rows to train on",
      responses: givesFile("application/jsonl"),
    }),
    async (c) => file(await c.var.services.readers.ask("pageRows"), "application/jsonl", download("pages.jsonl")),
  )
  .openapi(
    createRoute({
      method: "get",
      path: "/pages/{id}/picture",
      summary: "A page's picture. It is a 404 for a page that has only text",
      request: { params: OfPage },
      responses: givesFile("image/jpeg"),
    }),
    async (c) => {
      const picture = await c.var.services.readers.ask("pagePicture", c.req.valid("param").id);
      if (!picture) throw new ServerError("unknown", "the page has only text, so it has no picture; show its excerpt");
      return file(picture, "image/jpeg", LASTING);
    },
  )
  .openapi(
    createRoute({
      method: "put",
      path: "/pages/{id}/label",
      summary: "Confirm or correct a page's label. Null takes that back",
      request: { params: OfPage, body: takes(z.object({ label: Name.nullable() })) },
      responses: gives(Page),
    }),
    async (c) =>
      c.json(await c.var.services.readers.ask("relabel", c.req.valid("param").id, c.req.valid("json").label), 200),
  );
