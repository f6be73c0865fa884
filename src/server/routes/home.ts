import { createRoute, z } from "@hono/zod-openapi";
import { ServerError } from "../errors.js";
import { count, Name } from "../schemas/common.js";
import { Review, SearchResult, Status } from "../schemas/home.js";
import { LIMITS, packageVersion } from "../settings.js";
import { gives, router, takes } from "./common.js";

const Contact = z.object({ contact: Name.describe("An organisation and an email address") });
const Search = z.object({
  q: z.string().max(500).describe("Words, and phrases in double quotes"),
  company: Name.optional(),
  item: Name.optional(),
  limit: count(1, 100).optional(),
  offset: count(0, 10_000).optional(),
});

export const homeRoutes = router()
  .openapi(
    createRoute({ method: "get", path: "/status", summary: "The server's state and limits", responses: gives(Status) }),
    async (c) => {
      const { readers, demo, upkeep, uploads } = c.var.services;
      const contact = (await readers.ask("contact")) ?? null;
      const limits = { ...LIMITS, uploadBytes: uploads.limit };
      return c.json({ version: packageVersion(), demo, contact, watching: upkeep.watching, limits }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "put",
      path: "/contact",
      summary: "Set the contact that the SEC requires",
      request: { body: takes(Contact) },
      responses: gives(Contact),
    }),
    async (c) => {
      await c.var.services.readers.ask("setContact", c.req.valid("json").contact).catch((error: ServerError) => {
        if (error.code !== "contact") throw error;
        throw new ServerError(
          "input",
          "the contact needs an email address, in ASCII; write it as Acme Capital ops@acme.example",
        );
      });
      return c.json(c.req.valid("json"), 200);
    },
  )
  .openapi(
    createRoute({ method: "get", path: "/review", summary: "What a person should look at", responses: gives(Review) }),
    async (c) => c.json(await c.var.services.readers.ask("review"), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: "/search",
      summary: "Search the text of the stored Items",
      request: { query: Search },
      responses: gives(SearchResult),
    }),
    async (c) => {
      const [{ readers, upkeep }, { q, ...options }] = [c.var.services, c.req.valid("query")];
      const result = await readers.ask("search", q, options);
      if (result.unindexed > 0) void upkeep.catchUp();
      return c.json(result, 200);
    },
  );
