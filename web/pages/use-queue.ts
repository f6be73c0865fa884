import { queryOptions, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { api, ask } from "../api/client.js";
import type { Page } from "../api/types.js";

export const BATCH = 200;

export interface Group {
  title: string;
  pages: Page[];
}

const summaryQuery = queryOptions({
  queryKey: ["page summary"],
  queryFn: async () => (await ask(api.pages.$get({ query: { limit: 1 } }))).summary,
});

/** The unfamiliar, then each class, then what has been reviewed. */
function groupsOf(pages: readonly Page[]): Group[] {
  const waiting = pages.filter(({ corrected }) => corrected === null);
  const familiar = waiting.filter(({ unfamiliar }) => !unfamiliar);
  const labels = [...new Set(familiar.map(({ label }) => label))].sort();
  return [
    { title: "Unfamiliar", pages: waiting.filter(({ unfamiliar }) => unfamiliar) },
    ...labels.map((title) => ({ title, pages: familiar.filter(({ label }) => label === title) })),
    { title: "Reviewed", pages: pages.filter(({ corrected }) => corrected !== null) },
  ].filter((group) => group.pages.length > 0);
}

/** A batch of the review queue. A page keeps its place when it is labelled, until the batch is loaded again. */
export function useQueue(label: string | undefined, offset: number) {
  const client = useQueryClient();
  const batch = useQuery({
    queryKey: ["pages", label, offset],
    queryFn: () => ask(api.pages.$get({ query: { label, limit: BATCH, offset } })),
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const [given, setGiven] = useState<Record<string, Partial<Page>>>({});
  const give = (id: string, change: Partial<Page>): void => setGiven((all) => ({ ...all, [id]: change }));
  const relabel = useMutation({
    // One at a time, so that the last key pressed is the last one saved.
    scope: { id: "relabel" },
    mutationFn: ({ id, label }: { id: string; label: string | null }) =>
      ask(api.pages[":id"].label.$put({ param: { id }, json: { label } })),
    onError: (_, { id }) => give(id, {}),
    onSuccess: () => void client.invalidateQueries(summaryQuery),
  });

  const groups = useMemo(() => groupsOf(batch.data?.pages ?? []), [batch.data]);
  return {
    batch,
    summary: useQuery(summaryQuery).data,
    groups: groups.map(({ title, pages }) => ({ title, pages: pages.map((page) => ({ ...page, ...given[page.id] })) })),
    error: relabel.error,
    relabel(id: string, corrected: string | null): void {
      give(id, { corrected });
      relabel.mutate({ id, label: corrected });
    },
  };
}
