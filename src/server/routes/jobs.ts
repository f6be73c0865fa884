import { createRoute, z } from "@hono/zod-openapi";
import { ServerError } from "../errors.js";
import { startJob } from "../jobs/plans.js";
import { count, Name } from "../schemas/common.js";
import { Job, JobRequest } from "../schemas/jobs.js";
import { BYTES, gives, router, takes } from "./common.js";

const OfJob = z.object({ id: Name });
const Wait = z.object({ wait: count(0, 60).default(0).describe("Seconds to wait for it to end") });

export const jobRoutes = router()
  .openapi(
    createRoute({
      method: "post",
      path: "/uploads",
      summary: "Keep a file for an hour, for one job to use",
      request: { query: z.object({ name: Name }), body: { content: { "application/octet-stream": BYTES } } },
      responses: gives(z.object({ id: z.string(), name: z.string(), bytes: z.int() })),
    }),
    async (c) => {
      if (c.req.header("content-type")?.startsWith("multipart/"))
        throw new ServerError("input", "the body is a form; send the file's bytes alone, as curl --data-binary does");
      const declared = Number(c.req.header("content-length") ?? 0);
      const body = c.req.raw.body as AsyncIterable<Uint8Array> | null;
      return c.json(await c.var.services.uploads.receive(c.req.valid("query").name, body, declared), 200);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: "/jobs",
      summary: "Start long work. It downloads any model that it needs",
      request: { query: Wait, body: takes(JobRequest) },
      responses: gives(Job),
    }),
    async (c) => {
      const { id } = await startJob(c.var.services, c.req.valid("json"));
      return c.json(await c.var.services.jobs.wait(id, c.req.valid("query").wait), 200);
    },
  )
  .openapi(
    createRoute({ method: "get", path: "/jobs", summary: "The jobs, newest first", responses: gives(z.array(Job)) }),
    (c) => c.json(c.var.services.jobs.list(), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: "/jobs/{id}",
      summary: "A job's progress, and its result or error",
      request: { params: OfJob, query: Wait },
      responses: gives(Job),
    }),
    async (c) => c.json(await c.var.services.jobs.wait(c.req.valid("param").id, c.req.valid("query").wait), 200),
  )
  .openapi(
    createRoute({
      method: "delete",
      path: "/jobs/{id}",
      summary: "Cancel a job",
      request: { params: OfJob },
      responses: gives(Job),
    }),
    (c) => c.json(c.var.services.jobs.cancel(c.req.valid("param").id), 200),
  );
