import { DomUtils, parseDocument as parseTree } from "htmlparser2";

export const elementsOf = (html: string) => DomUtils.findAll(() => true, parseTree(html));

export const runsIn = (html: string) =>
  elementsOf(html)
    .filter(({ name }) => name === "x-r")
    .map((run) => ({
      start: Number(run.attribs["data-s"]),
      end: Number(run.attribs["data-e"]),
      text: DomUtils.textContent(run),
    }));

/** What a page that follows docs/api.md highlights for a span. */
export function textAt(runs: ReturnType<typeof runsIn>, [from, to]: [number, number]): string {
  return runs
    .filter(({ start, end }) => start < to && from < end)
    .map(({ start, end, text }) =>
      text.slice(Math.min(Math.max(from - start, 0), text.length - 1), to >= end ? text.length : to - start),
    )
    .join("");
}
