// What more than one view reads. Each type is inferred from its route.
import { queryOptions } from "@tanstack/react-query";
import { api, ask, ofCompany } from "./client.js";

/** How often to look for what the server's watcher has stored, in milliseconds. */
export const NEWS_INTERVAL = 10_000;

export const statusQuery = queryOptions({
  queryKey: ["status"],
  queryFn: () => ask(api.status.$get()),
  refetchInterval: NEWS_INTERVAL,
});

export const modelsQuery = queryOptions({ queryKey: ["models"], queryFn: () => ask(api.models.$get()) });

export const companiesQuery = queryOptions({ queryKey: ["companies"], queryFn: () => ask(api.companies.$get()) });

export const companyQuery = (id: string) =>
  queryOptions({
    queryKey: ["company", id],
    queryFn: () => ask(api.companies[":company"].$get({ param: ofCompany(id) })),
  });

export const filingQuery = (id: string) =>
  queryOptions({
    queryKey: ["filing", id],
    queryFn: () => ask(api.filings[":id"].$get({ param: { id: encodeURIComponent(id) } })),
    staleTime: Infinity,
  });
