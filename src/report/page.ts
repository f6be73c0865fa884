import { escapeUTF8 as escaped } from "entities";

/** The first row is the header. Both the terminal and a report show these. */
export type Table = string[][];

const STYLE = `
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 72rem; margin: 2rem auto; padding: 0 1rem }
table { display: block; overflow-x: auto; font-size: 14px; white-space: nowrap; border-collapse: collapse; margin: 1rem 0; font-variant-numeric: tabular-nums }
th, td { padding: 0.25rem 0.7rem; text-align: right; border-bottom: 1px solid #8884 }
tr > :first-child { text-align: left }
.verdict, .warning { padding: 0.6rem 1rem; border-left: 4px solid #4269d0; background: #8881 }
.warning { border-color: #e08a00 }
figure { display: inline-block; width: 33rem; margin: 1rem 1rem 0 0; vertical-align: top }
figcaption { font-weight: 600 }
svg text { font-size: 11px; fill: currentColor }
polyline { fill: none; stroke-width: 1.5 }
.dashes { stroke-dasharray: 4 3 }
.rule { stroke: #8883 }
.legend { font-size: 13px; margin: 0 }
.legend span { white-space: nowrap; margin-right: 0.6rem }`;

export const element = (tag: string, text: string, kind?: string): string =>
  `<${tag}${kind ? ` class="${kind}"` : ""}>${escaped(text)}</${tag}>`;

export function tableOf(rows: Table): string {
  const cells = rows.map((row, index) => row.map((cell) => element(index === 0 ? "th" : "td", cell)).join(""));
  return `<table>${cells.map((row) => `<tr>${row}</tr>`).join("\n")}</table>`;
}

/** One HTML page, which runs no script and loads nothing. `body` is HTML. */
export function reportPage(title: string, body: readonly string[]): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
${element("title", title)}
<style>${STYLE}</style>
${[element("h1", title), ...body].join("\n")}
</html>
`;
}
