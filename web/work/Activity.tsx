import { type ReactNode, useId } from "react";
import { Empty } from "../ui/states.js";
import { JobReport } from "./JobReport.js";
import { isActive, useJobs } from "./jobs.js";

const MOST_ENDED = 10;

/** The server's long work, from any view. */
export function Activity(): ReactNode {
  const [jobs, id] = [useJobs(), useId()];
  const active = jobs.filter(isActive);
  const shown = [...active, ...jobs.filter((job) => !isActive(job)).slice(0, MOST_ENDED)];
  return (
    <>
      <button type="button" className="quiet" popoverTarget={id}>
        {active.length > 0 && <span className="spinner" />}
        {active.length > 0 ? `${active.length} running` : "Activity"}
      </button>
      <section id={id} className="popup activity" popover="auto" aria-label="Activity">
        {shown.map((job) => (
          <JobReport key={job.id} job={job} />
        ))}
        {shown.length === 0 && (
          <Empty title="Nothing is running">Adding filings and running models show their progress here.</Empty>
        )}
      </section>
    </>
  );
}
