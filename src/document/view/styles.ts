const PROPERTY =
  /^(?:(?:font|text|margin|padding|border|list-style|(?:page-)?break|overflow|flex|column|align|justify)(?:-[a-z-]+)?|(?:m(?:in|ax)-)?(?:width|height)|background(?:-color)?|color|display|float|clear|line-height|(?:letter|word)-spacing|word-(?:break|wrap)|white-space|vertical-align|table-layout|box-sizing|visibility|position|top|right|bottom|left|z-index|gap|transform(?:-origin)?|writing-mode)$/;
/** With no backslash, comment or open quote, a value means to a browser what it seems to mean here. */
const VALUE = /^(?:[\w\s#%.,!+-]|\/(?!\*)|"[\w ,.-]*"|'[\w ,.-]*')+$/;
/** Any other function may name an address, as `url` and `image-set` do. */
const HARMLESS_FUNCTION = /(?<![\w-])(?:rgba?|hsla?|calc|rotate|scale[xy]?|translate[xy]?)\([\w\s%.,+-]*\)/gi;
const SELECTOR = /^[\w\s.,>*-]+$/;
const LONGEST_DECLARATION = 500;

/** The declarations that only change how text looks. */
export function safeDeclarations(style: string): string {
  return style
    .split(";")
    .flatMap((declaration) => {
      const colon = declaration.indexOf(":");
      const [property, value] = [declaration.slice(0, colon).trim().toLowerCase(), declaration.slice(colon + 1).trim()];
      if (colon < 0 || declaration.length > LONGEST_DECLARATION || !PROPERTY.test(property)) return [];
      if (!VALUE.test(value.replace(HARMLESS_FUNCTION, "0"))) return [];
      return property === "position" && /fixed|sticky/i.test(value) ? [] : `${property}:${value}`;
    })
    .join(";");
}

/** A filing's classes get a prefix, so that they cannot be taken for the page's own. */
export const ownClasses = (names: string): string[] => names.match(/[\w-]+/g)?.map((name) => `f-${name}`) ?? [];

/** The style sheet of a rendered filing. */
export class Styles {
  /** A filing repeats a few hundred style attributes many thousands of times, so each becomes a class. */
  private readonly classes = new Map<string, string | null>();
  private readonly inline: string[] = [];
  private readonly sheets: string[] = [];

  classOfStyle(style: string): string | null {
    return this.classOf(`style ${style}`, () => safeDeclarations(style));
  }

  /** `address` must be a `data:` address that holds only base 64. */
  classOfPicture(address: string): string | null {
    return this.classOf(address, () => `content:url(${address});max-width:100%`);
  }

  /** Keeps the plain rules of a `<style>` element, for the one part that holds it. */
  addSheet(css: string, part: number): void {
    let depth = 0;
    for (const rule of css.replace(/\/\*[\s\S]*?(?:\*\/|$)|<!--|-->/g, " ").split("}")) {
      const [selector = "", declarations = "", ...nested] = rule.split("{");
      const isPlain = depth === 0 && nested.length === 0 && SELECTOR.test(selector);
      depth = Math.max(0, depth + nested.length - (rule.includes("{") ? 0 : 1));
      if (!isPlain) continue;
      const own = selector.replace(/\.(?=[\w-])/g, ".f-").replace(/(?<![\w.-])body\b/gi, ".body");
      this.sheets.push(`[data-part="${part}"] :is(${own.trim()}){${safeDeclarations(declarations)}}`);
    }
  }

  /** Layers keep the original's order: a style attribute wins over a rule, and a rule over `base`. */
  toCss(base: string): string {
    return `@layer base{${base}}\n@layer filing{${this.sheets.join("\n")}}\n${this.inline.join("\n")}`;
  }

  private classOf(key: string, declarationsOf: () => string): string | null {
    let name = this.classes.get(key);
    if (name === undefined) {
      const declarations = declarationsOf();
      name = declarations ? `s${this.inline.length}` : null;
      if (name) this.inline.push(`.${name}{${declarations}}`);
      this.classes.set(key, name);
    }
    return name;
  }
}
