import { useEffect, useEffectEvent } from "react";

export const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

const isTyping = ({ target }: KeyboardEvent): boolean =>
  target instanceof Element && target.closest("input, textarea, select, dialog") !== null;

/** Single keys that work anywhere in a view, except while typing. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const action = actions[event.key];
    if (!action || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
    event.preventDefault();
    // A key that is held down must not undo or label one thing after another.
    if (!event.repeat) action();
  });
  useEffect(() => {
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, []);
}
