import type { ReactNode } from "react";
import { SHADE_LEVELS, shadeColour } from "./shades.js";

/** With no name for the low end, it shows only the shades above zero. */
export function ShadeKey({ low, high, isReversed }: { low?: string; high: string; isReversed?: boolean }): ReactNode {
  const colours = SHADE_LEVELS.filter((level) => low || level >= 0).map(shadeColour);
  return (
    <span className="row muted small">
      {low}
      <span
        className="shade-key"
        style={{ background: `linear-gradient(to ${isReversed ? "left" : "right"}, ${colours})` }}
      />
      {high}
    </span>
  );
}
