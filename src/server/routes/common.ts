import { OpenAPIHono, z } from "@hono/zod-openapi";
import { ServerError } from "../errors.js";
import { Failure, FilingId, Name } from "../schemas/common.js";
import type { Services } from "../services.js";

export interface Env {
  Variables: { services: Services };
}

interface Json<Schema> {
  description: string;
  content: { "application/json": { schema: Schema } };
}

const MOST_ISSUES_NAMED = 3;

export function router(): OpenAPIHono<Env> {
  return new OpenAPIHono<Env>({
    defaultHook(result) {
      if (result.success) return;
      const issues = result.error.issues
        .slice(0, MOST_ISSUES_NAMED)
        .map(({ path, message }) => `${path.join(".") || "the body"}: ${message}`);
      throw new ServerError("input", `${issues.join("; ")}; /api/openapi.json says what is expected`);
    },
  });
}

function json<Schema extends z.ZodType>(schema: Schema, description: string): Json<Schema> {
  return { description, content: { "application/json": { schema } } };
}

const Refusal = z.object({ error: Failure }).openapi("Refusal");
const FAILURES = { "4XX": json(Refusal, "The request cannot be met"), "5XX": json(Refusal, "The server failed") };

export const takes = <Schema extends z.ZodType>(schema: Schema): Json<Schema> & { required: true } => ({
  ...json(schema, "JSON"),
  required: true,
});

export const gives = <Schema extends z.ZodType>(schema: Schema): { 200: Json<Schema> } & typeof FAILURES => ({
  200: json(schema, "The answer"),
  ...FAILURES,
});

export const BYTES = { schema: { type: "string", format: "binary" } } as const;

export const givesFile = (...types: string[]) => ({
  200: { description: "The file", content: Object.fromEntries(types.map((type) => [type, BYTES])) },
  ...FAILURES,
});

export function file(bytes: Uint8Array, type: string, headers: Record<string, string> = {}): Response {
  return new Response(bytes as Uint8Array<ArrayBuffer>, { headers: { "Content-Type": type, ...headers } });
}

export const download = (name: string): Record<string, string> => ({
  "Content-Disposition": `attachment; filename="${name.replace(/[^\w.-]+/g, "-")}"`,
});

/** What is named by a hash of its content does not change. */
export const LASTING = { "Cache-Control": "private, max-age=86400" };

export const OfCompany = z.object({ company: Name.describe("Its id, CIK, ticker or name") });
export const OfFiling = z.object({ id: FilingId });
export const Removed = z.object({ removed: z.int().describe("How many filings went") });
