import { FilingError } from "./errors.js";
import { LIMITS } from "./limits.js";

/** What the readers of one file's parts share. */
export class Reading {
  readonly warnings = new Set<string>();
  private passages = 0;

  /** Memory goes by the number of paragraphs and cells, not by bytes, so they are counted as they are read. */
  countPassages(count: number): void {
    this.passages += count;
    if (this.passages > LIMITS.passages) {
      throw new FilingError(
        "limit",
        `the file has more than the limit of ${LIMITS.passages} paragraphs and table cells`,
      );
    }
  }
}
