import { tmpdir } from "node:os";
import { expect } from "vitest";
import { api } from "../../src/server/api.js";

const routes = api.openAPIRegistry.definitions.flatMap(({ route }) => route ?? []);

function schemaOf(method: string, path: string, status: number) {
  const route = routes.find(
    (one) => one.method === method && new RegExp(`^${one.path.replace(/\{\w+\}/g, "[^/]+")}(?:\\?|$)`).test(path),
  );
  const { responses } = route ?? routes[0];
  return responses[status < 400 ? 200 : "4XX"].content["application/json"].schema;
}

/** Every answer must be exactly what the OpenAPI document says, and hold no path of the server. */
export function clientOf(url: string) {
  async function call(method: string, path: string, body?: unknown) {
    const isBytes = body instanceof Uint8Array;
    const response = await fetch(`${url}/api${path}`, {
      method: method.toUpperCase(),
      headers: { "content-type": isBytes ? "application/octet-stream" : "application/json" },
      body: isBytes ? body : JSON.stringify(body),
    });
    const text = await response.text();
    for (const folder of [tmpdir(), process.cwd()]) expect(text).not.toContain(folder);
    const answer = JSON.parse(text);
    expect(schemaOf(method, path, response.status).parse(answer)).toEqual(answer);
    return response.ok ? answer : Promise.reject({ status: response.status, ...answer.error });
  }
  const post = (path: string, body: unknown) => call("post", path, body);
  return {
    url,
    post,
    get: (path: string) => call("get", path),
    put: (path: string, body: unknown) => call("put", path, body),
    delete: (path: string) => call("delete", path),
    upload: async (name: string, bytes: Uint8Array) =>
      (await post(`/uploads?name=${encodeURIComponent(name)}`, bytes)).id,
    /** Gives the job once it has ended. */
    job: (request: object) => post("/jobs?wait=60", request),
  };
}
