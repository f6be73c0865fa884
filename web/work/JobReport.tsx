import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Job } from "../api/types.js";
import { counted } from "../ui/format.js";
import { companyLink } from "../ui/links.js";
import { NO_COMPANY, shortName } from "../ui/names.js";
import { Message } from "../ui/states.js";
import { isActive } from "./jobs.js";
import { JobProgress } from "./Progress.js";

const MOST_LINES = 5;
const UNOWNED = "it names no company, so it has no series; say whose it is, and drop it again";

function summaryOf(job: Job): string | null {
  if (job.kind === "sort" && job.result)
    return `${counted(job.result.pages, "page")}, ${job.result.unfamiliar} unfamiliar`;
  if ((job.kind !== "add" && job.kind !== "add-files") || !job.result) return null;
  const statuses = job.result.filings.map(({ status }) => status);
  const counts = [...new Set(statuses)].map((one) => `${statuses.filter((other) => other === one).length} ${one}`);
  return counts.join(", ") || "No filings were found";
}

function problemsOf(job: Job): string[] {
  if (!job.result) return job.error ? [job.error.message] : [];
  if (job.kind === "sort") return job.result.failures.map(({ file, message }) => `“${file}”: ${message}`);
  if (job.kind === "risk") return job.result.failures.map(({ message }) => message);
  if (job.kind !== "add" && job.kind !== "add-files") return [];
  return job.result.filings.flatMap(({ origin, error, company }) => {
    const problem = error ?? (company?.id === NO_COMPANY ? UNOWNED : null);
    return problem ? `“${origin}”: ${problem}` : [];
  });
}

/** The way to what was added, which may be far down the lists of Home. */
function Opened({ job }: { job: Job }): ReactNode {
  if ((job.kind !== "add" && job.kind !== "add-files") || !job.result) return null;
  const named = job.result.filings.flatMap(({ company }) => (company && company.id !== NO_COMPANY ? company : []));
  return [...new Map(named.map((company) => [company.id, company])).values()].slice(0, MOST_LINES).map((company) => (
    <Link key={company.id} className="small" to={companyLink("segments", company.id)}>
      Open the segments of {shortName(company)}
    </Link>
  ));
}

/** A job's progress or, once it has ended, what came of it. */
export function JobReport({ job }: { job: Job }): ReactNode {
  if (isActive(job)) return <JobProgress job={job} />;
  const problems = [...new Set(problemsOf(job))];
  const tone = job.status === "cancelled" ? "" : problems.length > 0 ? "bad" : "good";
  return (
    <div className="job-report" role="status">
      <div className="row">
        <span className="clipped grows">{job.label}</span>
        <span className={`badge ${tone}`}>{summaryOf(job) ?? job.status}</span>
      </div>
      <Opened job={job} />
      {problems.slice(0, MOST_LINES).map((problem) => (
        <p key={problem} className="bad small">
          <Message text={problem} />
        </p>
      ))}
      {problems.length > MOST_LINES && <p className="muted small">And {problems.length - MOST_LINES} more.</p>}
    </div>
  );
}
