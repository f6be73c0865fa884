import { createElement, type ReactNode } from "react";

interface Props<Part> {
  parts: readonly Part[];
  tagOf(part: Part): "span" | "mark" | "ins" | "del";
}

/** A text that comes in marked parts. */
export function Phrases<Part extends { text: string }>({ parts, tagOf }: Props<Part>): ReactNode {
  return parts.map((part, key) => createElement(tagOf(part), { key }, part.text));
}
