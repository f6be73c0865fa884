import { type KeyboardEvent as ReactKeyboardEvent, useEffect, useEffectEvent } from "react";

const isTyping = ({ target }: KeyboardEvent): boolean =>
  target instanceof Element && target.closest("input, textarea, select, dialog") !== null;

/** Single keys that work anywhere in a view, except while typing. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const action = actions[event.key];
    if (!action || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, []);
}

const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

/** For a list of `.entry` buttons: up and down choose the next one. */
export function stepThroughEntries(event: ReactKeyboardEvent): void {
  const step = STEPS[event.key];
  const entries = [...event.currentTarget.querySelectorAll<HTMLElement>("button.entry")];
  const next = step && entries[entries.indexOf(event.target as HTMLElement) + step];
  if (!next) return;
  event.preventDefault();
  next.focus();
  if (!next.hasAttribute("aria-expanded")) next.click();
}
