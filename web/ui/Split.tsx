import type { KeyboardEvent, PointerEvent, ReactNode } from "react";
import { useStored } from "./use-stored.js";

const [LEAST, USUAL, MOST, STEP] = [35, 54, 75, 3];
const STEPS: Record<string, number> = { ArrowLeft: -STEP, ArrowRight: STEP };

/** Answers on the left and their source on the right, with a divider that moves. */
export function Split({ children, source }: { children: ReactNode; source: ReactNode }): ReactNode {
  const [stored, store] = useStored("split");
  const percent = Number(stored ?? USUAL);
  const moveTo = (to: number): void => store(String(Math.min(MOST, Math.max(LEAST, Math.round(to)))));

  function drag({ currentTarget, pointerId, clientX }: PointerEvent): void {
    if (currentTarget.hasPointerCapture(pointerId)) moveTo((100 * clientX) / window.innerWidth);
  }

  return (
    <div className="split" style={{ gridTemplateColumns: `minmax(0, ${percent}fr) 1px minmax(0, ${100 - percent}fr)` }}>
      <div className="pane">{children}</div>
      <hr
        tabIndex={0}
        aria-label="Width of the left pane"
        aria-orientation="vertical"
        aria-valuenow={percent}
        aria-valuemin={LEAST}
        aria-valuemax={MOST}
        onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
        onPointerMove={drag}
        onKeyDown={({ key }: KeyboardEvent) => moveTo(percent + (STEPS[key] ?? 0))}
      />
      {source}
    </div>
  );
}
