import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { emptyFolder } from "./support/folders.js";
import { workspaceWith } from "./support/workspace.js";

test("an agent finds, reads and cites filings, figures and risks through the SDK's client", async () => {
  const folder = emptyFolder();
  const workspace = await workspaceWith(["examples/quillmere"], folder);
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: ["dist/cli/main.js", "mcp", "--workspace", folder] }),
  );
  onTestFinished(() => client.close());
  const call = (name, input) => client.callTool({ name, arguments: input });
  const ask = async (name, input = {}) => (await call(name, input)).structuredContent;
  const printed = async (filing, span) => (await workspace.document(filing)).source.slice(...span);
  const company = "quillmere";

  const { tools } = await client.listTools();
  expect(tools.map(({ annotations }) => annotations.readOnlyHint)).toEqual(Array(7).fill(true));
  expect((await ask("companies")).companies).toMatchObject([{ name: "Quillmere Instruments Corporation" }]);

  const { series, sources } = await ask("segment_series", {
    company,
    metric: "revenue",
    months: 3,
    asOf: "2025-06-01",
    last: 1,
  });
  const [point] = series.find(({ segment }) => segment === "Motion Control").points;
  expect(point).toMatchObject({ periodEnd: "2025-05-03", value: 226_300_000, flags: ["preliminary"] });
  expect(await printed(point.sources[0].filing, point.sources[0].span)).toBe("226.3");
  expect(sources).toMatchObject([{ filing: point.sources[0].filing, form: "8-K", publicAt: "2025-05-29T11:02:14Z" }]);

  const [hit] = (await ask("search", { query: "suppliers", item: "1A" })).hits;
  expect(await printed(hit.source.filing, hit.span)).toMatch(/suppl/i);
  const [item] = (await ask("items", { filing: hit.source.filing, item: "1A", offset: 100 })).items;
  const [listed] = (await ask("items", { filing: hit.source.filing })).items.filter(({ id }) => id === "1A");
  expect(item.text).toHaveLength(listed.characters - 100);
  expect(item.span[1]).toBe(listed.spans.at(-1)[1]);

  const risk = await ask("risk", { company });
  const [factor] = risk.headings[0].factors;
  expect([risk.score, await printed(risk.source.filing, factor.span)]).toEqual([
    null,
    expect.stringContaining(factor.title.slice(0, 20)),
  ]);
  const { changes, source, baselineSource } = await ask("risk_changes", { company });
  expect(baselineSource.period < source.period).toBe(true);
  const added = changes.find(({ change }) => change === "new");
  expect(await printed(source.filing, added.span)).toContain(added.title.slice(0, 20));

  const refusal = async (name, input) => (await call(name, input)).content[0].text;
  expect(await refusal("risk", { company, asOf: "2001-01-01" })).toMatch(
    /no 10-K of quillmere that is known to have been public by 2001-01-01/,
  );
  expect(await refusal("filings", { company, as_of: "2001-01-01" })).toMatch(/as_of/);
});
