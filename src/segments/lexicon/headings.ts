const NUMBERING =
  /^(?:(?:note|table|schedule|exhibit)\s+\w{1,3}|\(?[\divx]{1,3}\)|\d{1,2}\.|[a-z]\.(?= )|[•●▪■])[\s.:–—-]*/i;
const TOPIC =
  "(?:(?:financial|operating|selected|quarterly|summary|key)\\s+){0,2}(?:results(?: of operations)?|highlights|summary|overview|review|performance|data|information|discussion)";
const TOPIC_LAST = new RegExp(`[\\s:–—-]+${TOPIC}$`, "i");
const TOPIC_FIRST = new RegExp(`^(?:segment )?${TOPIC}\\s*(?::|[–—-])\\s*`, "i");
const NAMED_SEGMENT =
  /\b(?:[Tt]he|[Oo]ur|[Ii]ts) ((?:[A-Z][\w.'’/-]*,? (?:& |and )?){0,5}[A-Z][\w.'’/-]*) (?:reportable |operating |business )?[Ss]egment(?![a-z])/;

/** "Cloud" of "Table 3. Cloud Operating Results". */
export function headingName(heading: string): string {
  return heading.replace(NUMBERING, "").replace(TOPIC_LAST, "").replace(TOPIC_FIRST, "") || heading;
}

/** "Cloud" of "The results of our Cloud segment were as follows:". */
export function segmentNamedIn(sentence: string): string | null {
  return NAMED_SEGMENT.exec(sentence)?.[1] ?? null;
}
