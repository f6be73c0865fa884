import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import { STEPS } from "./keys.js";

interface Props {
  className?: string;
  isCurrent?: boolean;
  /** For an entry that opens into others. */
  isOpen?: boolean;
  onClick(): void;
  children: ReactNode;
}

/** Up and down choose the pane's next entry. One that opens is only focused. */
function step(event: KeyboardEvent<HTMLElement>): void {
  const [by, pane] = [STEPS[event.key], event.currentTarget.closest(".pane")];
  const entries = [...(pane?.querySelectorAll<HTMLElement>("button.entry") ?? [])];
  const next = by && entries[entries.indexOf(event.currentTarget) + by];
  if (!next) return;
  event.preventDefault();
  next.focus();
  if (!next.hasAttribute("aria-expanded")) next.click();
}

/** A line of a list, which opens its source. */
export function Entry({ className = "", isCurrent, isOpen, onClick, children }: Props): ReactNode {
  const ref = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (isCurrent) ref.current?.scrollIntoView({ block: "nearest" });
  }, [isCurrent]);
  return (
    <button
      ref={ref}
      type="button"
      className={`entry ${className}`}
      aria-current={isCurrent || undefined}
      aria-expanded={isOpen}
      onClick={onClick}
      onKeyDown={step}
    >
      {children}
    </button>
  );
}
