import { sourceSpan } from "../document/passage.js";
import type { Passage, Span } from "../document/types.js";

/** Some words that stand unchanged in the text from `at`, and come from one run of the source. */
interface Piece {
  at: number;
  passage: Passage;
}

// A piece is short because a lookup scans it, and stops at a line break because unwrapping may remove that.
const PIECE = /\S[^\n]{0,200}\S*/g;

function* piecesOf(source: string, passage: Passage): Generator<Passage> {
  const { text, runs } = passage;
  for (const [index, run] of runs.entries()) {
    let { start } = run;
    let previous: Passage | undefined;
    for (const words of text.slice(run.at, runs[index + 1]?.at).match(PIECE) ?? []) {
      if (previous) start = sourceSpan(source, previous)[1];
      previous = { ...passage, text: words.trimEnd(), span: [start, run.end], runs: [{ ...run, at: 0, start }] };
      yield previous;
    }
  }
}

/** Maps a text back to the source. It must differ from its passages, taken in order, in white space only. */
export class SourceMap {
  private readonly pieces: Piece[] = [];
  private end = 0;

  constructor(
    private readonly source: string,
    private readonly text: string,
  ) {}

  /** Takes the next passages of the text, and tells where in the text they begin and end. */
  add(passages: readonly Passage[]): [from: number, to: number] {
    const first = this.pieces.length;
    for (const whole of passages) {
      for (const passage of piecesOf(this.source, whole)) {
        const at = this.text.indexOf(passage.text, this.end);
        this.pieces.push({ at, passage });
        this.end = at + passage.text.length;
      }
    }
    return [this.pieces[first]?.at ?? this.end, this.end];
  }

  spanOf(from: number, to: number): Span {
    const slice = this.text.slice(from, to);
    const [first, last] = [from + slice.length - slice.trimStart().length, from + slice.trimEnd().length - 1];
    if (first > last) {
      const before = this.text.slice(0, from).trimEnd().length - 1;
      const position = before < 0 ? (this.pieces[0]?.passage.span[0] ?? 0) : this.characterSpan(before)[1];
      return [position, position];
    }
    const [opening, closing] = [this.characterSpan(first), this.characterSpan(last)];
    // An Item that follows a pointer can join stretches against their order in the source.
    return [Math.min(opening[0], closing[0]), Math.max(opening[1], closing[1])];
  }

  private characterSpan(offset: number): Span {
    let [low, high] = [0, this.pieces.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.pieces[middle] as Piece).at <= offset) low = middle;
      else high = middle - 1;
    }
    const { at, passage } = this.pieces[low] as Piece;
    return sourceSpan(this.source, passage, offset - at, offset - at + 1);
  }
}
