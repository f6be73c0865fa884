import { findDate } from "./dates.js";
import type { Block, Cover, Passage } from "./types.js";

const COVER_BLOCKS = 60;
const FORM =
  /^(?:annual report on |quarterly report on )?form\s*(10-?K(?:SB|405|T)?|10-?Q(?:SB|T)?|8-?K)\s*(\/\s*A)?\b/im;
const PERIOD = /(?:(?:year|period|quarter)\s+ended|earliest\s+event\s+reported)/i;
const NAME_CAPTION = /^\(?\s*(?:exact\s+)?name\s+of\s+(?:the\s+)?(?:registrant|small\s+business|issuer|company)/i;

function coverLines(blocks: readonly Block[]): string[] {
  return blocks
    .slice(0, COVER_BLOCKS)
    .flatMap((block): Passage | Passage[] => (block.kind === "grid" ? block.rows.flat() : block))
    .flatMap((passage) => passage.text.split("\n"))
    .filter((line) => /[a-z\d]/i.test(line));
}

export function readPrintedCover(blocks: readonly Block[]): Partial<Cover> {
  const lines = coverLines(blocks);
  const text = lines.join("\n");
  const form = FORM.exec(text);
  if (!form?.[1]) return {};
  const periodAt = text.search(PERIOD);
  return {
    form: form[1].toUpperCase().replace(/^(\d+)-?/, "$1-") + (form[2] ? "/A" : ""),
    company: lines[lines.findIndex((line) => NAME_CAPTION.test(line)) - 1],
    period: periodAt < 0 ? null : findDate(text.slice(periodAt, periodAt + 80)),
  };
}
