import { NEWS_INTERVAL } from "../api/queries.js";
import { isActive, useJobs } from "../work/jobs.js";

const WHILE_ADDING = 1500;

/** Options for a query that should show filings as they arrive. */
export function useNews(): { refetchInterval: number } {
  const isAdding = useJobs().some((job) => isActive(job) && job.kind.startsWith("add"));
  return { refetchInterval: isAdding ? WHILE_ADDING : NEWS_INTERVAL };
}
