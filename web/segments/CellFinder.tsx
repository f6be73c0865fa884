import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useMemo, useState } from "react";
import type { TableCell } from "../api/types.js";
import { inFull } from "../ui/format.js";
import { STEPS } from "../ui/keys.js";
import type { Picking } from "./use-picking.js";

/** A number is found with or without its commas, its sign and the zeros that end its decimals. */
const plain = (word: string): string =>
  /^[-−($]*\d[\d,]*\.?\d*[)%]*$/.test(word) ? String(Number(word.replace(/[^\d.]/g, ""))) : word;

function matching(cells: readonly TableCell[], text: string): TableCell[] {
  const words = text.toLowerCase().match(/\S+/g)?.map(plain);
  if (!words) return [];
  return cells.filter(({ row, column, printed }) => {
    const headers = [...row, ...column].join(" ").toLowerCase();
    return words.every((word) => headers.includes(word) || String(Math.abs(printed)).startsWith(word));
  });
}

/** Picks by keyboard: by a cell's headers or its number. `onDone` moves on from the one that is highlighted. */
export function CellFinder({ picking, onDone }: { picking: Picking; onDone(): void }): ReactNode {
  const { cells, cell, pick } = picking;
  const [text, setText] = useState("");
  const found = useMemo(() => cells && matching(cells, text), [cells, text]);
  const at = cell && found ? found.indexOf(cell) : -1;

  // Typing may begin before the cells arrive, or go on in another filing.
  const pickFirst = useEffectEvent((first: TableCell | undefined) => text && pick(first?.span ?? null));
  useEffect(() => void pickFirst(found?.[0]), [found]);

  function onKeyDown(event: KeyboardEvent): void {
    const by = STEPS[event.key];
    if (by && found?.length) pick((found.at((at + by) % found.length) as TableCell).span);
    else if (event.key === "Enter") onDone();
    else return;
    event.preventDefault();
  }

  function status(): string {
    if (!text.trim()) return "";
    if (!found) return "Reading its tables…";
    return found.length === 0 ? "No cell matches" : `${inFull(at + 1)} of ${inFull(found.length)} · ↑ ↓`;
  }

  return (
    <div className="row">
      <input
        // biome-ignore lint/a11y/noAutofocus: the user has just asked to pick.
        autoFocus
        className="grows"
        aria-label="Find a cell"
        placeholder="Or find it by its row, column or number"
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={onKeyDown}
      />
      <span className="muted small number" role="status">
        {status()}
      </span>
    </div>
  );
}
