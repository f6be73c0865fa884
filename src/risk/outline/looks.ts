import { groupBy } from "../../collections.js";
import type { TextStyle } from "../../document/types.js";
import { isText, type Line } from "../../items/lines.js";
import type { TextRange } from "../../prose/paragraphs.js";

/** How some text differs from the body's type, such as `bold italic`. Empty if it does not. */
export type Look = string;

/** A run of the source, placed in the Item's text. */
export interface Stretch {
  range: TextRange;
  look: Look;
  /** Punctuation, marks and superscripts, whose type says nothing of the words beside them. */
  neutral: boolean;
  opensLine: boolean;
  centred: boolean;
}

/** Filers write black in many ways. */
const INK = /^(?:black|windowtext|inherit|#[0-3]{3}|#(?:[0-3][\da-f]){3}|rgb\((?:\s*[0-5]?\d\s*,?){3}\))?$/;
/** In points. Less than this is rounding. */
const SIZE_STEP = 0.7;

/** The body is in plain type if this share of the text is, or if the Item is so short that titles can outweigh it. */
const [PLAIN_SHARE, SHORT_ITEM] = [0.2, 5_000];

const colourOf = ({ color, link }: TextStyle): string => (link || INK.test(color) ? "" : color);

function lookOf(style: TextStyle, body: TextStyle): Look {
  return [
    style.bold && !body.bold && "bold",
    style.italic !== body.italic && "italic",
    style.underline && !body.underline && !style.link && "underline",
    style.size > body.size + SIZE_STEP && `${Math.round(style.size)}pt`,
    colourOf(style) !== colourOf(body) && colourOf(style),
  ]
    .filter(Boolean)
    .join(" ");
}

/** The member of the group that has the most characters. */
export function commonest<Member extends { range: TextRange }>(
  members: readonly Member[],
  keyOf: (member: Member) => string,
): Member | undefined {
  const groups = [...groupBy(members, keyOf).values()];
  const lengths = groups.map((group) => group.reduce((sum, { range }) => sum + range[1] - range[0], 0));
  return groups[lengths.indexOf(lengths.reduce((a, b) => Math.max(a, b), 0))]?.[0];
}

/** The runs of some lines within `text`, which must differ from those lines in white space only. */
export function stretchesOf(text: string, lines: readonly Line[]): Stretch[] {
  const placed: (Omit<Stretch, "look"> & { style: TextStyle })[] = [];
  let end = 0;
  for (const passage of lines.filter(isText).flatMap(({ passages }) => passages)) {
    passage.runs.forEach(({ at, style }, index) => {
      const words = passage.text.slice(at, passage.runs[index + 1]?.at).trim();
      const from = text.indexOf(words, end);
      end = from + words.length;
      placed.push({
        range: [from, end],
        style,
        neutral: (style.raised && words.length <= 4) || !/\p{L}/u.test(words),
        opensLine: at === 0 || passage.text[at - 1] === "\n",
        centred: passage.align === "center",
      });
    });
  }
  const plain = placed.filter(({ style }) => !style.bold && !style.italic);
  const plainLength = plain.reduce((sum, { range }) => sum + range[1] - range[0], 0);
  const isPlain = plain.length > 0 && (text.length < SHORT_ITEM || plainLength > PLAIN_SHARE * text.length);
  const body = commonest(
    isPlain ? plain : placed,
    ({ style }) => `${style.bold} ${style.italic} ${style.size} ${colourOf(style)}`,
  )?.style;
  return placed.map(({ style, ...stretch }) => ({ ...stretch, look: body ? lookOf(style, body) : "" }));
}
