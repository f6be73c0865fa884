import { type Classifier, type ClassifierOptions, loadClassifier } from "../../classify/classifier.js";
import { documentPages } from "../../classify/inputs/pages.js";
import { pageRuns } from "../../classify/page-runs.js";
import type { Prediction } from "../../classify/prediction.js";
import { share } from "../../classify/report/tables.js";
import { type Sorted, sortFile, sortInputs } from "../../classify/sort.js";
import { listInputs, PAGES_NAME } from "../../document/folders.js";
import { messageOf } from "../../errors.js";
import { RowsError } from "../../rows/errors.js";
import { holdsRows } from "../../rows/read.js";
import { jsonLines } from "../../rows/write-json-lines.js";
import type { ReviewQueue } from "../../workspace/review/queue.js";
import { announce } from "../models/announce.js";
import { type SourceFlags, sourcesIn } from "../models/sources.js";
import { onProgress } from "../progress.js";
import { fail, print } from "../streams.js";
import { alignColumns, printable, shorten } from "../views/text.js";
import type { WorkspaceFlags } from "../workspace/open.js";
import { showRuns } from "./runs.js";

interface Flags extends ClassifierOptions, SourceFlags, WorkspaceFlags {
  runs?: boolean;
  split?: string;
  queue?: boolean;
}

const HEADER = ["", "Text", "Label", "", "Nearest", "Confidence", "Novelty"];

/** An Item or a date needs the whole filing. Otherwise pages are read one at a time. */
async function* sortedIn(classifier: Classifier, file: string, flags: Flags): AsyncGenerator<Sorted> {
  if (flags.item === undefined && flags.asOf === undefined)
    return yield* sortFile(classifier, file, { ...flags, images: flags.queue });
  for await (const source of sourcesIn([file], flags)) {
    if (source.kind !== "filing") continue;
    const { document, prose, fields } = source;
    const item = {
      id: `Item ${fields.item}`,
      text: prose.text,
      span: prose.spanOf(0, prose.text.length),
      filing: fields,
    };
    yield* sortInputs(classifier, fields.item === null ? documentPages(document) : [item]);
  }
}

function lineOf({ input: { id, page, text }, prediction }: Sorted): string[] {
  const { label, unfamiliar, nearest, confidence, novelty } = prediction;
  const words = [shorten(text, 48), label, unfamiliar ? "unfamiliar" : "", shorten(nearest[0]?.id ?? "", 32)];
  return [id ?? `page ${page}`, ...words, share(confidence), share(novelty)];
}

async function predictFile(classifier: Classifier, file: string, flags: Flags, queue?: ReviewQueue): Promise<void> {
  const inRuns = flags.runs || flags.split !== undefined;
  if (inRuns && (holdsRows(file) || flags.item !== undefined))
    throw new Error("only a file's pages make runs; give a PDF, and no --item");
  const { detector, threshold, engine } = classifier;
  const lines = [HEADER];
  const pages: (Prediction & { page: number })[] = [];
  for await (const sorted of sortedIn(classifier, file, flags)) {
    const { input, prediction } = sorted;
    const { id, page, span, filing } = input;
    const queued = await queue?.keep(classifier, file, sorted);
    if (inRuns) pages.push({ page: page as number, ...prediction });
    else if (flags.json)
      await print(
        jsonLines([{ file, ...filing, id, page, span, ...prediction, detector, threshold, queued, ...engine }]),
      );
    else lines.push(lineOf(sorted));
  }
  if (inRuns) await showRuns(file, pageRuns(pages), flags);
  else if (lines.length > 1) await print(`${printable(file)}\n${alignColumns(lines, 5)}\n`);
}

export async function predict(folder: string, paths: string[], flags: Flags): Promise<void> {
  flags.queue ||= (flags.workspace ?? flags.database) !== undefined;
  const classifier = await loadClassifier(folder, { ...flags, onProgress });
  announce(classifier.engine, flags.asOf);
  async function predictAll(queue?: ReviewQueue): Promise<void> {
    for (const { file } of listInputs(paths, PAGES_NAME)) {
      await predictFile(classifier, file, flags, queue).catch((error) =>
        fail(error instanceof RowsError ? error.message : `${file}: ${messageOf(error)}`),
      );
    }
  }
  if (!flags.queue) return predictAll();
  const { inWorkspace } = await import("../workspace/open.js");
  await inWorkspace(flags, ({ pages }) => predictAll(pages), true);
}
