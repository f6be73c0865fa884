import type { Span } from "../../document/types.js";
import { squeeze } from "../../items/forms.js";
import type { Prose } from "../../prose/prose.js";
import { findHeadings } from "./headings.js";
import type { Titled } from "./paragraph-titles.js";
import type { Piece } from "./pieces.js";
import type { RiskFactor, RiskHeading } from "./types.js";
import { unmarked } from "./wording.js";

interface Draft {
  title: Piece;
  /** What stands between the factor or heading before it and its title. */
  above: Piece[];
  body: Piece[];
}

interface Group {
  title: Piece | null;
  introduction: Piece[];
  drafts: Draft[];
}

function textOf(pieces: readonly Piece[]): string {
  return pieces.map(({ text, runIn }, at) => (at === pieces.length - 1 ? text : text + (runIn ? " " : "\n"))).join("");
}

/** Without its bullet or number, or the dash that joins it to its body. */
const titleOf = ({ text }: Piece): string =>
  unmarked(text)
    .replace(/ ?[:–—-]{1,2}$/, "")
    .replace(/ \.$/, ".") || text;

function groupsOf({ pieces, titles }: Titled): Group[] {
  const [roles, isTitle] = [findHeadings(pieces, titles), new Set(titles)];
  let group: Group = { title: null, introduction: [], drafts: [] };
  const groups = [group];
  let above: Piece[] = [];
  pieces.forEach((piece, at) => {
    const role = roles.get(at);
    if (isTitle.has(at)) {
      group.drafts.push({ title: piece, above, body: [] });
      above = [];
    } else if (role === "heading" && squeeze(piece.text) !== squeeze(group.title?.text ?? "")) {
      group = { title: piece, introduction: [], drafts: [] };
      groups.push(group);
    } else if (role || above.length > 0) above.push(piece);
    else (group.drafts.at(-1)?.body ?? group.introduction).push(piece);
  });
  return groups.filter(({ drafts }) => drafts.length > 0);
}

/** Puts each piece under its title, and each title under its heading. What comes before both is the Item's introduction. */
export function assemble(prose: Prose, titled: Titled): RiskHeading[] {
  const spanOf = (first: Piece, last: Piece = first): Span => prose.spanOf(first.range[0], last.range[1]);
  const factorOf = ({ title, above, body }: Draft): RiskFactor => ({
    title: titleOf(title),
    text: textOf(body),
    span: spanOf(title, body.at(-1)),
    ...(above.length > 0 && { subheading: textOf(above) }),
  });
  return groupsOf(titled).map(({ title, introduction, drafts }) => ({
    title: title && titleOf(title),
    span: title && spanOf(title),
    ...(title && introduction.length > 0 && { introduction: textOf(introduction) }),
    factors: drafts.map(factorOf),
  }));
}
