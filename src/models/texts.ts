import { ModelError } from "./errors.js";

/** A string can be iterated too, and would be read as one text for each character. */
export function checkTexts(texts: unknown): void {
  if (typeof texts === "string")
    throw new ModelError("input", "a list of texts is needed; put the text in one, as [text]");
}
