import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { modelsQuery } from "../api/queries.js";
import type { JobRequest, Models } from "../api/types.js";
import { Problem } from "../ui/states.js";
import { JobReport } from "./JobReport.js";
import { isActive, startJob, useJobAction, useJobFor } from "./jobs.js";

export type Need = keyof Models["needs"];

/** Says which models the work would download, so that nobody is surprised. */
export function Downloads({ needs }: { needs: readonly Need[] }): ReactNode {
  const models = useQuery(modelsQuery).data?.needs;
  const missing = needs.flatMap((need) => (models && !models[need].downloaded ? models[need].name : []));
  return (
    missing.length > 0 && (
      <p className="muted small">
        The first run downloads {missing.join(" and ")} from Hugging Face, which can be hundreds of megabytes. No text
        leaves this machine.
      </p>
    )
  );
}

interface Props {
  request: JobRequest;
  action: string;
  needs?: readonly Need[];
  children: ReactNode;
}

/** Offers the work that a view is waiting for, and then follows it. */
export function Run({ request, action, needs = [], children }: Props): ReactNode {
  const [job, start] = [useJobFor(request), useJobAction(startJob)];
  return (
    <div className="run">
      {!(job && isActive(job)) && (
        <div className="row">
          <div className="grows">
            <p>{children}</p>
            <Downloads needs={needs} />
          </div>
          <button type="button" className="primary" disabled={start.isPending} onClick={() => start.mutate(request)}>
            {action}
          </button>
        </div>
      )}
      {job && <JobReport job={job} />}
      <Problem error={start.error} />
    </div>
  );
}
