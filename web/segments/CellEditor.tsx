import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import type { Actions, Draft } from "./use-actions.js";

export function CellEditor({ label, draft, actions }: { label: string; draft: Draft; actions: Actions }): ReactNode {
  const ref = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const input = ref.current as HTMLInputElement;
    input.focus();
    // One character is the key that began the edit, and typing goes on from it.
    input.setSelectionRange(draft.text.length === 1 ? 1 : 0, draft.text.length);
  }, [draft]);

  function onKeyDown({ key, currentTarget: input }: KeyboardEvent<HTMLInputElement>): void {
    if (key === "Escape") actions.cancel();
    if (key !== "Enter") return;
    input.setCustomValidity(actions.commit(input.value) ?? "");
    input.reportValidity();
  }

  return (
    <input
      ref={ref}
      className="cell-editor"
      aria-label={label}
      defaultValue={draft.text}
      onKeyDown={onKeyDown}
      onInput={({ currentTarget }) => currentTarget.setCustomValidity("")}
    />
  );
}
