import { readFileSync } from "node:fs";
import { sha256 } from "../../hash.js";
import { SHIPPED_MODEL, serialiseModel, shippedModel } from "../../segments/classifier/model.js";
import type { Lesson } from "../../segments/training/retrain.js";
import { listCompanies } from "../companies/find.js";
import { activeCorrections } from "../corrections/log.js";
import type { Database } from "../database/schema.js";
import { readSetting, writeSetting } from "../database/settings.js";
import type { Analyser } from "./analysis.js";
import { storedDocument } from "./store.js";

/** Raise it with any change of code that changes a stored result. Stored filings are then analysed again when read. */
const CODE_VERSION = 4;
/** A company repeats its headers, so its latest few filings hold enough of them. */
const FILINGS_PER_LESSON = 4;

let shippedVersion: string | undefined;

function versionOfShipped(): string {
  shippedVersion ??= `${CODE_VERSION}-${sha256(readFileSync(SHIPPED_MODEL)).slice(0, 12)}`;
  return shippedVersion;
}

async function lessonsIn(database: Database): Promise<Lesson[]> {
  const lessons: Lesson[] = [];
  for (const company of await listCompanies(database)) {
    const corrections = await activeCorrections(database, company);
    const segments = corrections.flatMap((one) =>
      one.action === "add" && one.kind !== "total" && one.kind !== "reconciling" ? one.segments : [],
    );
    const notSegments = corrections.flatMap((one) =>
      one.action === "reject-series" && one.metrics.length === 0 ? one.segments : [],
    );
    if (segments.length + notSegments.length === 0) continue;
    for (const id of company.filings.slice(-FILINGS_PER_LESSON))
      lessons.push({ document: await storedDocument(database, id), segments, notSegments });
  }
  return lessons;
}

/** Fits the shipped model to the corrections that now stand, and gives how many names they teach. */
export async function retrainAnalyser(database: Database): Promise<number> {
  const lessons = await lessonsIn(database);
  const { retrain } = await import("../../segments/training/retrain.js");
  const model = lessons.length > 0 ? serialiseModel(retrain(shippedModel(), lessons)) : null;
  await writeSetting(database, "retrained model", JSON.stringify({ base: versionOfShipped(), model }));
  return new Set(lessons.flatMap(({ segments, notSegments }) => [...segments, ...notSegments])).size;
}

export async function currentAnalyser(database: Database): Promise<Analyser> {
  const { base, model = null }: { base?: string; model?: string | null } = JSON.parse(
    (await readSetting(database, "retrained model")) ?? "{}",
  );
  if (model === null) return { version: versionOfShipped(), model };
  if (base === versionOfShipped()) return { version: `${base}-${sha256(model).slice(0, 12)}`, model };
  // A new release has new weights, which the same corrections must move again.
  await retrainAnalyser(database);
  return currentAnalyser(database);
}
