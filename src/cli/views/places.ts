import { boxesOf } from "../../document/pdf/boxes.js";
import type { Document, Span } from "../../document/types.js";

function placed(value: unknown, document: Document): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => placed(item, document));
  const fields = Object.entries(value).flatMap(([key, field]) => {
    if (key === "spans")
      return Object.entries({ spans: field, places: field.flatMap((span: Span) => boxesOf(document, span)) });
    if (key !== "span" || !field) return [[key, placed(field, document)]];
    const places = boxesOf(document, field);
    return Object.entries({ span: field, ...places[0], ...(places.length > 1 && { places }) });
  });
  return Object.fromEntries(fields);
}

/**
 * A result with the `page` and `box` at which each `span` begins, if the document has pages. A span over several
 * pages, and a list of `spans`, has `places` for all of them.
 */
export function withPlaces<Result extends object>(result: Result, document: Document): Result {
  return document.layout ? (placed(result, document) as Result) : result;
}
