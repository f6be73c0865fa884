import { createRoute, z } from "@hono/zod-openapi";
import { Company, count, Day, Filing, MonthsInQuery } from "../schemas/common.js";
import { Edit, LoggedCorrection, Revision, Sheet } from "../schemas/series.js";
import { gives, OfCompany, Removed, router, takes } from "./common.js";

const SheetQuery = z.object({
  months: z
    .union([MonthsInQuery, z.literal("0").transform(() => null)], "give 3, 6, 9 or 12, or 0 for balances")
    .optional()
    .describe("0 for balances. Default: quarters or, if it has none, years"),
  asOf: Day.optional().describe("Use only the filings that were public by the end of this day"),
});

export const companyRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: "/companies",
      summary: "The stored companies",
      responses: gives(z.array(Company)),
    }),
    async (c) => c.json(await c.var.services.readers.ask("companies"), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: "/companies/{company}",
      summary: "A company and its filings, oldest first",
      request: { params: OfCompany },
      responses: gives(
        z.object({ ...Company.shape, filings: z.array(z.object({ ...Filing.shape, annual: z.boolean() })) }),
      ),
    }),
    async (c) => c.json(await c.var.services.readers.ask("company", c.req.valid("param").company), 200),
  )
  .openapi(
    createRoute({
      method: "delete",
      path: "/companies/{company}",
      summary: "Remove a company's filings, and stop following it",
      request: { params: OfCompany },
      responses: gives(Removed),
    }),
    async (c) =>
      c.json({ removed: await c.var.services.readers.ask("removeCompany", c.req.valid("param").company) }, 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: "/companies/{company}/series",
      summary: "Its figures, with segments down and periods across",
      request: { params: OfCompany, query: SheetQuery },
      responses: gives(Sheet),
    }),
    async (c) =>
      c.json(await c.var.services.readers.ask("sheet", c.req.valid("param").company, c.req.valid("query")), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: "/companies/{company}/corrections",
      summary: "Its corrections, oldest first",
      request: { params: OfCompany },
      responses: gives(z.array(LoggedCorrection)),
    }),
    async (c) => c.json(await c.var.services.readers.ask("corrections", c.req.valid("param").company), 200),
  )
  .openapi(
    createRoute({
      method: "post",
      path: "/companies/{company}/corrections",
      summary: "Set, reject or rename. It is a 409 if the same figure has changed since the revision",
      request: { params: OfCompany, body: takes(Edit) },
      responses: gives(LoggedCorrection),
    }),
    async (c) => {
      const edit = c.req.valid("json");
      const options = {
        revision: edit.revision,
        asOf: edit.asOf,
        source: edit.action === "set" ? edit.source : undefined,
      };
      return c.json(await c.var.services.readers.ask("correct", c.req.valid("param").company, edit, options), 200);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: "/companies/{company}/corrections/{id}/undo",
      summary: "Undo a correction",
      request: {
        params: OfCompany.extend({ id: count(1, Number.MAX_SAFE_INTEGER) }),
        body: takes(z.object({ revision: Revision })),
      },
      responses: gives(z.object({ undone: z.int() })),
    }),
    async (c) => {
      const { company, id } = c.req.valid("param");
      await c.var.services.readers.ask("undo", company, id, c.req.valid("json").revision);
      return c.json({ undone: id }, 200);
    },
  );
