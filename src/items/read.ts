import type { Document } from "../document/types.js";
import type { ItemsResult } from "./types.js";

export function readItems(document: Document): ItemsResult {
  return { form: document.cover.form, earnings: false, items: [], warnings: ["Items are not split yet"] };
}
