export type Role = "inline" | "block" | "table" | "row" | "cell" | "line-break" | "rule" | "page" | "empty" | "hidden";

/** How an element behaves, and where the innermost open one is. One per tag name and document. */
export interface Tag {
  name: string;
  role: Role;
  /** Its name has a prefix, as those of XBRL do. */
  prefixed: boolean;
  bold: boolean;
  italic: boolean;
  underline: boolean;
  raised: boolean;
  /** The stack position of the innermost open element of this name, or -1. */
  openAt: number;
}

const NAMES_BY_ROLE: [Role, string][] = [
  ["block", "p div h1 h2 h3 h4 h5 h6 li ul ol dl dt dd blockquote center pre address caption section article"],
  ["block", "header footer main figure figcaption"],
  ["table", "table"],
  ["row", "tr"],
  ["cell", "td th"],
  ["line-break", "br"],
  ["rule", "hr"],
  ["page", "page"],
  ["empty", "img meta link input col colgroup base area wbr thead tbody tfoot head body"],
  ["hidden", "script style title noscript template"],
];
const ROLES = new Map(NAMES_BY_ROLE.flatMap(([role, names]) => names.split(" ").map((name) => [name, role] as const)));

/** Finds a document's tags by their names as written, in any letter case. */
export class Tags {
  private readonly byName = new Map<string, Tag>();

  get(written: string): Tag {
    const known = this.byName.get(written);
    if (known) return known;
    const name = written.toLowerCase();
    const tag = this.byName.get(name) ?? {
      name,
      role: ROLES.get(name) ?? "inline",
      prefixed: name.includes(":"),
      bold: /^(?:b|strong|th|h[1-6])$/.test(name),
      italic: name === "i" || name === "em",
      underline: name === "u",
      raised: name === "sup",
      openAt: -1,
    };
    this.byName.set(name, tag).set(written, tag);
    return tag;
  }
}
