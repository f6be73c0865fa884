// Usage: npm run bench [-- PART…]. docs/performance.md describes the parts and the method.
import { availableParallelism, cpus } from "node:os";
import { plantedSignal } from "./forecast/planted.js";
import { forecastModes, forecasts } from "./forecast/quality.js";
import * as forecastSpeed from "./forecast/speed.js";
import { attributions } from "./models/attributions.js";
import * as fidelity from "./models/fidelity.js";
import * as speed from "./models/speed.js";
import { pagesFromScratch, pagesHeldOut, pagesOtherSet, pagesUnseen, tobacco } from "./pages/quality.js";
import { pageMemory, pageSpeed } from "./pages/speed.js";
import * as parsing from "./parsing.js";
import { riskHeadings, riskScores, riskVolatility } from "./risk/quality.js";
import * as riskSpeed from "./risk/speed.js";
import { server } from "./server.js";
import { spot } from "./spot/tables.js";
import { webMoves } from "./web.js";
import * as workspace from "./workspace.js";

const PARTS: Record<string, () => unknown> = {
  ...parsing,
  ...workspace,
  server,
  webMoves,
  ...speed,
  ...fidelity,
  attributions,
  spot,
  ...riskSpeed,
  riskScores,
  riskVolatility,
  riskHeadings,
  forecasts,
  forecastModes,
  plantedSignal,
  ...forecastSpeed,
  pagesUnseen,
  pagesHeldOut,
  pagesOtherSet,
  pagesFromScratch,
  tobacco,
  pageSpeed,
  pageMemory,
};
console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.version}`);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) {
  const part = PARTS[name];
  if (!part) throw new Error(`No benchmark is called ${name}. Choose from: ${Object.keys(PARTS).join(", ")}.`);
  await part();
}
