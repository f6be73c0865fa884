import type { ReactNode } from "react";
import type { LoggedCorrection, Sheet } from "../api/types.js";
import { moment } from "../ui/format.js";
import { Empty, Problem } from "../ui/states.js";
import { JobReport } from "../work/JobReport.js";
import { startJob, useJobAction, useJobFor } from "../work/jobs.js";
import { describe } from "./describe.js";
import { type Edits, undoing } from "./use-edits.js";

interface Props {
  sheet: Sheet;
  edits: Edits;
}

export function CorrectionList({ sheet, edits, shown }: Props & { shown: LoggedCorrection[] }): ReactNode {
  return shown.toReversed().map((logged) => {
    const [what, subject] = describe(logged);
    return (
      <div key={logged.id} className="entry correction">
        <span className="grows">
          {logged.undoneAt ? <s>{what}</s> : what}
          <span className="detail clipped">
            {subject} · {moment(logged.madeAt)}
            {edits.isOwn(logged) && " · yours"}
          </span>
        </span>
        {logged.undoneAt ? (
          <span className="badge">undone</span>
        ) : (
          <button type="button" className="compact" onClick={() => edits.save(undoing(logged, sheet))}>
            Undo
          </button>
        )}
      </div>
    );
  });
}

export function Corrections({ sheet, edits }: Props): ReactNode {
  const request = { kind: "reanalyse", company: sheet.company.id } as const;
  const [job, start] = [useJobFor(request), useJobAction(startJob)];
  return (
    <>
      <div className="entry correction">
        <span className="muted grows">Corrections outlast a new analysis, and reach later filings.</span>
        <button type="button" className="compact" onClick={() => start.mutate(request)}>
          Analyse again
        </button>
      </div>
      {(job || start.error) && (
        <div className="padded">{start.error ? <Problem error={start.error} /> : job && <JobReport job={job} />}</div>
      )}
      <CorrectionList sheet={sheet} edits={edits} shown={sheet.corrections} />
      {sheet.corrections.length === 0 && <Empty title="No corrections">Select a figure and type to correct it.</Empty>}
    </>
  );
}
