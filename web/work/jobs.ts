import { hashKey, type QueryClient, queryOptions, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { api, ask } from "../api/client.js";
import type { Job, JobOf, JobRequest } from "../api/types.js";

const KEY = ["jobs"];
const [BUSY_INTERVAL, IDLE_INTERVAL] = [400, 5000];

export const isActive = ({ status }: Job): boolean => status === "queued" || status === "running";

/** A job is shown as ended only once what it changed is loaded, so a view goes from its progress to its answer. */
async function loadJobs({ client }: { client: QueryClient }): Promise<Job[]> {
  const [before, jobs] = [client.getQueryData<Job[]>(KEY), await ask(api.jobs.$get())];
  const ended = new Set(before?.filter((job) => !isActive(job)).map(({ id }) => id));
  const hasNews = before && jobs.some((job) => !isActive(job) && !ended.has(job.id) && job.kind !== "explain");
  if (hasNews) await client.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== KEY[0] });
  return jobs;
}

const jobsQuery = queryOptions({
  queryKey: KEY,
  queryFn: loadJobs,
  refetchInterval: ({ state }) => (state.data?.some(isActive) ? BUSY_INTERVAL : IDLE_INTERVAL),
});

/** Newest first. */
export const useJobs = (): Job[] => useQuery(jobsQuery).data ?? [];

/** The latest job that was asked for the same, by anyone. */
export function useJobFor<Request extends JobRequest>(request: Request): JobOf<Request["kind"]> | undefined {
  const asked = hashKey([request]);
  return useJobs().find((job): job is JobOf<Request["kind"]> => hashKey([job.request]) === asked);
}

export function useJobAction<Input>(act: (input: Input) => Promise<Job>) {
  const client = useQueryClient();
  return useMutation({ mutationFn: act, onSuccess: () => client.invalidateQueries({ queryKey: KEY }) });
}

export const startJob = (json: JobRequest): Promise<Job> => ask(api.jobs.$post({ json, query: {} }));
export const cancelJob = ({ id }: Job): Promise<Job> => ask(api.jobs[":id"].$delete({ param: { id } }));
