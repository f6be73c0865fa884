// Times the built library on Items plus tables, as bench/peers/time_parser.py times a peer. Warm-up is counted.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { parseDocument, readItems, readTables } from "tenkay";

const files = process.argv.slice(2).map((path) => {
  const bytes = gunzipSync(readFileSync(path));
  const started = performance.now();
  const document = parseDocument(bytes);
  const items = readItems(document).items.filter((item) => item.text !== "").length;
  const tables = readTables(document).length;
  return { seconds: (performance.now() - started) / 1000, items, tables };
});
console.log(JSON.stringify({ name: "tenkay", files }));
