import type { ReactNode } from "react";
import type { LoggedCorrection, Sheet } from "../api/types.js";
import { day, inFull, moment } from "../ui/format.js";
import { Empty, Problem } from "../ui/states.js";
import { JobReport } from "../work/JobReport.js";
import { startJob, useJobAction, useJobFor } from "../work/jobs.js";
import { type Edits, undoing } from "./use-edits.js";

function describe({ correction: made }: LoggedCorrection): [what: string, subject: string] {
  const [segment = "Total"] = made.segments;
  if (made.action === "rename") return [`Renamed to ${made.name}`, segment];
  if (made.action === "reject-series") return ["Rejected", `${segment} · ${made.metrics[0] ?? "every metric"}`];
  const subject = [segment, made.metrics[0], day(made.periodEnd)].filter(Boolean).join(" · ");
  if (made.action === "reject-figure") return [`Rejected ${inFull(made.from)}`, subject];
  return [
    made.action === "add" ? `Set to ${inFull(made.value)}` : `${inFull(made.from)} → ${inFull(made.value)}`,
    subject,
  ];
}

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
          </span>
        </span>
        {logged.undoneAt ? (
          <span className="badge">undone</span>
        ) : (
          <button type="button" className="compact" onClick={() => edits.save(undoing(logged.id, sheet))}>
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
