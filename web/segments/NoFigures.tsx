import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Sheet } from "../api/types.js";
import { day } from "../ui/format.js";
import { Empty, Problem, Warnings } from "../ui/states.js";
import { useUrl } from "../ui/url.js";
import { CorrectionList } from "./Corrections.js";
import type { Edits } from "./use-edits.js";

export function NoFigures({ sheet, edits }: { sheet: Sheet; edits: Edits }): ReactNode {
  const [{ asOf }, setUrl] = useUrl();
  return (
    <div className="scrolls">
      {sheet.lengths.length > 0 ? (
        <Empty title="No figures for periods of this length">Choose another length above.</Empty>
      ) : asOf ? (
        <Empty title={`No figures were public by ${day(asOf)}`}>
          A filing that does not say when it was filed is left out.
          <button type="button" onClick={() => setUrl({ asOf: null })}>
            Clear the date
          </button>
        </Empty>
      ) : (
        <Empty title="No segment figures were found">
          <p>
            The company may report only one segment. If not, add a 10-K, a 10-Q or an earnings release on{" "}
            <Link to="/">Home</Link>.
          </p>
        </Empty>
      )}
      <div className="stack padded">
        <Warnings warnings={sheet.warnings} />
        <Problem error={edits.error} />
      </div>
      {/* Rejecting the last segment must not hide the way back. */}
      <CorrectionList sheet={sheet} edits={edits} shown={sheet.corrections} />
    </div>
  );
}
