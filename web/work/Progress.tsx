import type { ReactNode } from "react";
import type { Job } from "../api/types.js";
import { capitalised, wholePercent } from "../ui/format.js";
import { Problem } from "../ui/states.js";
import { cancelJob, useJobAction } from "./jobs.js";
import "./work.css";

interface Props {
  label: string;
  progress: NonNullable<Job["progress"]>;
  onCancel(): void;
}

export function Progress({ label, progress: { activity, done, total }, onCancel }: Props): ReactNode {
  const share = total > 0 ? done / total : undefined;
  return (
    <div className="progress">
      <div className="grows">
        <div className="clipped">{label}</div>
        <progress aria-label={label} value={share} />
        <div className="muted small row">
          <span className="grows">{capitalised(activity)}</span>
          {share !== undefined && <span className="number">{wholePercent(share)}</span>}
        </div>
      </div>
      <button type="button" className="compact" onClick={onCancel}>
        Cancel
      </button>
    </div>
  );
}

export function JobProgress({ job }: { job: Job }): ReactNode {
  const cancel = useJobAction(cancelJob);
  const activity = job.status === "queued" ? "waiting for other work" : "starting";
  return (
    <>
      <Progress
        label={job.label}
        progress={job.progress ?? { activity, done: 0, total: 0 }}
        onCancel={() => cancel.mutate(job)}
      />
      <Problem error={cancel.error} />
    </>
  );
}
