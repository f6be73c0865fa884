import { basename } from "node:path";
import type { Classifier } from "../../classify/classifier.js";
import { distinctLabels, labelFinder } from "../../classify/labels.js";
import type { Neighbour } from "../../classify/prediction.js";
import type { Sorted } from "../../classify/sort.js";
import type { Database } from "../database/schema.js";
import { WorkspaceError } from "../errors.js";
import type { QueueOptions, SortInput, SortOutcome } from "./sort.js";
import type { PageRow } from "./tables.js";

export interface QueuedPage {
  id: string;
  file: string;
  /** From 1. Null for a row. */
  page: number | null;
  /** The `id` of a row. */
  row: string | null;
  /** Its first words. */
  excerpt: string;
  hasPicture: boolean;
  model: string;
  /** What the classifier said. */
  label: string;
  confidence: number;
  novelty: number;
  unfamiliar: boolean;
  nearest: Neighbour[];
  /** What the user said. Null until it is reviewed. */
  corrected: string | null;
  sortedAt: string;
}

export interface QueueFilter {
  /** The user's label or, where there is none, the classifier's. */
  label?: string;
  unfamiliar?: boolean;
  reviewed?: boolean;
  limit?: number;
  offset?: number;
}

export interface QueueSummary {
  pages: number;
  /** Unfamiliar, and not yet reviewed. */
  waiting: number;
  reviewed: number;
  /** The classifiers' labels and the user's own. */
  labels: { label: string; pages: number }[];
}

export const LONGEST_LABEL = 200;

function queuedOf({ row_id, labels: _, has_picture, is_unfamiliar, nearest, sorted_at, ...rest }: PageRow): QueuedPage {
  return {
    ...rest,
    row: row_id,
    hasPicture: has_picture === 1,
    unfamiliar: is_unfamiliar === 1,
    nearest: JSON.parse(nearest),
    sortedAt: sorted_at,
  };
}

function noPage(id: string): WorkspaceError {
  return new WorkspaceError("unknown", `the queue has no page ${id}; \`tenkay classify queue\` shows those it has`);
}

/** Pages that a classifier has sorted, kept for a person to confirm or correct. */
export class ReviewQueue {
  constructor(private readonly database: Database) {}

  /** Classes the pages of files, folders or bytes with the classifier in `folder`, and keeps them. */
  async sort(folder: string, inputs: readonly SortInput[], options: QueueOptions = {}): Promise<SortOutcome> {
    return (await import("./sort.js")).sortIntoQueue(this.database, folder, inputs, options);
  }

  /** Keeps one result of `sortFile`, and gives its id. */
  async keep(classifier: Classifier, file: string, sorted: Sorted): Promise<string> {
    return (await import("./sort.js")).keepPage(this.database, classifier, file, sorted);
  }

  /** Those not yet reviewed come first: the unfamiliar, and then the strangest. */
  async list({ label, unfamiliar, reviewed, limit, offset = 0 }: QueueFilter = {}): Promise<QueuedPage[]> {
    let query = this.database.selectFrom("pages").selectAll();
    const spelling = label && (await this.spellingOf(label));
    if (spelling) query = query.where(({ fn }) => fn.coalesce("corrected", "label"), "=", spelling);
    if (unfamiliar !== undefined) query = query.where("is_unfamiliar", "=", Number(unfamiliar));
    if (reviewed !== undefined) query = query.where("corrected", reviewed ? "is not" : "is", null);
    const rows = await query
      .orderBy((row) => row("corrected", "is not", null))
      .orderBy("is_unfamiliar", "desc")
      .orderBy("novelty", "desc")
      .orderBy("id")
      .limit(limit ?? Number.MAX_SAFE_INTEGER)
      .offset(offset)
      .execute();
    return rows.map(queuedOf);
  }

  async summary(): Promise<QueueSummary> {
    const groups = await this.database
      .selectFrom("pages")
      .select(({ fn }) => ["labels", "label", "corrected", "is_unfamiliar", fn.countAll<number>().as("count")])
      .groupBy(["labels", "label", "corrected", "is_unfamiliar"])
      .execute();
    const count = (isCounted: (group: (typeof groups)[number]) => boolean): number =>
      groups.filter(isCounted).reduce((total, group) => total + Number(group.count), 0);
    const labels = distinctLabels(
      groups.flatMap(({ labels, corrected }) => JSON.parse(labels).concat(corrected ?? [])),
    );
    const placeOf = labelFinder(labels);
    return {
      pages: count(() => true),
      waiting: count(({ corrected, is_unfamiliar }) => corrected === null && is_unfamiliar === 1),
      reviewed: count(({ corrected }) => corrected !== null),
      labels: labels.map((label, place) => ({
        label,
        pages: count((group) => placeOf(group.corrected ?? group.label) === place),
      })),
    };
  }

  /** A JPEG of the page. Null for one that has only text. */
  async picture(id: string): Promise<Uint8Array | null> {
    const query = this.database.selectFrom("page_contents").select("picture").where("page", "=", id);
    const row = await query.executeTakeFirstOrThrow(() => noPage(id));
    return row.picture && new Uint8Array(row.picture);
  }

  /** Confirms or corrects a page's label, which may be a new one. Null takes that back. */
  async relabel(id: string, label: string | null): Promise<QueuedPage> {
    if (label !== null && (label.trim() === "" || label.length > LONGEST_LABEL))
      throw new WorkspaceError("input", `a label must have from 1 to ${LONGEST_LABEL} characters`);
    const corrected = label && (await this.spellingOf(label));
    const update = this.database.updateTable("pages").set({ corrected }).where("id", "=", id).returningAll();
    return queuedOf(await update.executeTakeFirstOrThrow(() => noPage(id)));
  }

  /** The reviewed pages, as rows that `classify train` reads from JSON Lines. */
  async *rows(): AsyncGenerator<Record<string, unknown>> {
    for (const { id, file, page, row, corrected } of await this.list({ reviewed: true })) {
      const query = this.database.selectFrom("page_contents").selectAll().where("page", "=", id);
      const { content, picture } = await query.executeTakeFirstOrThrow(() => noPage(id));
      const image = picture ? Buffer.from(picture).toString("base64") : undefined;
      const named = page === null ? { id: row } : { id: `${basename(file)}#page=${page}`, document: basename(file) };
      yield { ...named, label: corrected, split: "train", ...JSON.parse(content), image };
    }
  }

  private async spellingOf(label: string): Promise<string> {
    const labels = (await this.summary()).labels.map((known) => known.label);
    return labels[labelFinder(labels)(label)] ?? label.trim();
  }
}
