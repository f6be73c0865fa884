import type { ReactNode } from "react";
import type { Cell } from "../api/types.js";

/** Each has a letter as well as a look, so that none depends on colour. */
const MARKS = {
  derived: { letter: "d", meaning: "Worked out from the year, not printed" },
  preliminary: { letter: "p", meaning: "From a release, with no periodic report yet" },
  recast: { letter: "r", meaning: "A later filing changed what was first reported" },
  corrected: { letter: "c", meaning: "Set by a user, or derived from a figure that was" },
  superseded: { letter: "s", meaning: "A later filing split this period into other segments" },
  doubtful: { letter: "?", meaning: "It may not be a segment, or filings give it different scales" },
};

type Mark = keyof typeof MARKS;
const ALL = Object.keys(MARKS) as Mark[];

export const marksOf = (cell: Cell): Mark[] => ALL.filter((mark) => cell[mark]);

export function Marked({ marks, children }: { marks: Mark[]; children: ReactNode }): ReactNode {
  return (
    <span className={["amount", ...marks].join(" ")}>
      <span>{children}</span>
      {marks.length > 0 && <sup title={marks.join(", ")}>{marks.map((mark) => MARKS[mark].letter).join("")}</sup>}
    </span>
  );
}

export function Badges({ cell }: { cell: Cell }): ReactNode {
  const marks = marksOf(cell);
  if (marks.length === 0) return <span className="badge">reported</span>;
  return marks.map((mark) => (
    <span key={mark} className={`badge ${mark === "derived" ? "" : "caution"}`} title={MARKS[mark].meaning}>
      {mark}
    </span>
  ));
}

export function Legend(): ReactNode {
  return (
    <ul className="legend marks" aria-label="Marks">
      <li title="As a filing prints it">
        <Marked marks={[]}>reported</Marked>
      </li>
      {ALL.map((mark) => (
        <li key={mark} title={MARKS[mark].meaning}>
          <Marked marks={[mark]}>{mark}</Marked>
        </li>
      ))}
    </ul>
  );
}
