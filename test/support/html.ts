/** A page around some markup. */
export const page = (...body: string[]) => `<html><body>${body.join("\n")}</body></html>`;

export const p = (text: string) => `<p>${text}</p>`;

/** A table from rows of cells. A cell that starts with `<td` is taken as it is. */
export const table = (...rows: string[][]) =>
  `<table>${rows.map((row) => `<tr>${row.map((cell) => (cell.startsWith("<td") ? cell : `<td>${cell}</td>`)).join("")}</tr>`).join("\n")}</table>`;

/** An SGML submission. `header` holds `KEY: value` lines. */
export const submission = (header: string, ...documents: [type: string, text: string][]) =>
  [
    `<SEC-DOCUMENT>\n<SEC-HEADER>\n${header}\n</SEC-HEADER>`,
    ...documents.map(([type, text]) => `<DOCUMENT>\n<TYPE>${type}\n<TEXT>\n${text}\n</TEXT>\n</DOCUMENT>`),
    "</SEC-DOCUMENT>\n",
  ].join("\n");
