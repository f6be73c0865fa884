import { primary, required, withText } from "../database/columns.js";
import { bytesType } from "../database/dialects.js";
import type { Database } from "../database/schema.js";

export interface PageRow {
  /** A hash of its file's name, its number and its text or picture, so that sorting it again keeps its correction. */
  id: string;
  file: string;
  page: number | null;
  row_id: string | null;
  excerpt: string;
  has_picture: number;
  /** The classifier's name, and JSON of its labels. */
  model: string;
  labels: string;
  label: string;
  confidence: number;
  novelty: number;
  is_unfamiliar: number;
  /** JSON: a prediction's `nearest`. */
  nearest: string;
  corrected: string | null;
  sorted_at: string;
}

export interface ReviewTables {
  pages: PageRow;
  /** JSON of the page as a training row, and a JPEG to look at. */
  page_contents: { page: string; content: string; picture: Uint8Array | null };
}

export async function createReviewTables(database: Database): Promise<void> {
  const { schema } = database;
  await withText(
    schema.createTable("pages").addColumn("id", "text", primary),
    ...["file", "row_id?", "excerpt", "model", "labels", "label", "nearest", "corrected?", "sorted_at"],
  )
    .addColumn("page", "integer")
    .addColumn("confidence", "double precision", required)
    .addColumn("novelty", "double precision", required)
    .addColumn("has_picture", "integer", required)
    .addColumn("is_unfamiliar", "integer", required)
    .execute();
  await schema
    .createTable("page_contents")
    .addColumn("page", "text", (column) => primary(column).references("pages.id").onDelete("cascade"))
    .addColumn("content", "text", required)
    .addColumn("picture", bytesType(database))
    .execute();
}
