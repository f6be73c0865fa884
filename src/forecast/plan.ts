import { countsLine } from "../collections.js";
import { ModelError } from "../models/errors.js";
import { checkSplit, isLargeEnough, type Split, splitByDate, walkForward } from "./clock.js";
import { type Corpus, type Entry, usableFor } from "./corpus/corpus.js";
import { type Subject, splitFor } from "./fold.js";
import { historyOf } from "./methods/cases.js";
import { countIn, type LeftOut, whyUnusable } from "./rows/types.js";
import type { Settings } from "./settings.js";

/** Which rows go where. It is made, and checked, before anything is encoded. */
export interface Plan {
  subjects: Subject[];
  split: Split<Entry>;
  /** For walking forward. */
  years: Map<string, Split<Entry>>;
  /** For each subject. */
  leftOut: LeftOut[];
}

export function planFor(corpus: Corpus, layout: Record<"targets" | "features", string[]>, settings: Settings): Plan {
  const { targets, features } = layout;
  const entries = corpus.entries.filter((entry) => targets.some((target) => !whyUnusable(entry, target, features)));
  const subjects = targets.map((target) => ({ target, features, history: historyOf(corpus.entries, target) }));
  const split = splitByDate(entries, settings);

  const leftOut = subjects.map((subject) => {
    const { entries: usable, leftOut: counts } = usableFor(corpus, subject.target, features);
    const own = splitFor(subject, split);
    const reasons = countsLine(counts);
    checkSplit(
      own,
      usable,
      settings,
      `${targets.length > 1 ? ` for ${subject.target}` : ""}${reasons && ` (not counting ${reasons})`}`,
    );
    countIn(counts, "target not yet known at the test", usable.length - own.known.length - own.test.length);
    return counts;
  });

  const suitsAll = (year: Split<Entry>): boolean =>
    subjects.map((subject) => splitFor(subject, year)).every((own) => isLargeEnough(own) && own.test.length > 0);
  const years = settings.walkForward
    ? [...walkForward(entries, settings.keepOverlap)].filter(([, year]) => suitsAll(year))
    : [];
  if (settings.walkForward && years.length === 0)
    throw new ModelError("input", "no year has enough rows before it to walk forward; give more years");
  return { subjects, split, years: new Map(years), leftOut };
}
