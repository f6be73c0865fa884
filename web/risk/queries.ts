import { queryOptions } from "@tanstack/react-query";
import { api, ask } from "../api/client.js";
import type { RiskQuery } from "../api/types.js";

export const riskQuery = (id: string, query: RiskQuery = {}) =>
  queryOptions({
    queryKey: ["risk", id, query],
    queryFn: () => ask(api.filings[":id"].risk.$get({ param: { id }, query })),
  });

export const changesQuery = (id: string) =>
  queryOptions({
    queryKey: ["changes", id],
    queryFn: () => ask(api.filings[":id"].risk.changes.$get({ param: { id }, query: {} })),
  });
