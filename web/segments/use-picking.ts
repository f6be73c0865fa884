import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, ask } from "../api/client.js";
import type { Span, TableCell } from "../api/types.js";

export interface Picking {
  /** Whether it is for the selected place, or for whatever the picked cell's headers say. */
  purpose: "selected" | "new";
  filing: string;
  /** Of the sheet when picking began. */
  revision: number;
  /** Every number in the filing's tables, once they are loaded. */
  cells: TableCell[] | undefined;
  cell: TableCell | null;
  error: Error | null;
  pick(span: Span | null): void;
  open(filing: string): void;
}

export interface Picker {
  picking: Picking | null;
  begin(purpose: Picking["purpose"]): void;
  end(): void;
}

type State = Pick<Picking, "purpose" | "filing" | "revision"> & { span: Span | null };

const NOT_A_CELL = new Error("that is not a number in a table; click one that is, or type the value below");

/** Taking a figure from a cell of a filing, at first the one that is shown. */
export function usePicking(filing: string | undefined, revision: number): Picker {
  const [state, setState] = useState<State | null>(null);
  const id = state?.filing ?? "";
  const { data: cells, error } = useQuery({
    queryKey: ["cells", id],
    queryFn: () => ask(api.filings[":id"].cells.$get({ param: { id }, query: {} })),
    enabled: state !== null,
    // They are many, and a stored filing does not change.
    staleTime: "static",
  });
  const picked = state?.span;
  const cell = (picked && cells?.find(({ span }) => span[0] < picked[1] && picked[0] < span[1])) ?? null;
  return {
    picking: state && {
      ...state,
      cells,
      cell,
      error: picked && cells && !cell ? NOT_A_CELL : error,
      pick: (span) => setState({ ...state, span }),
      open: (other) => setState({ ...state, filing: other, span: null }),
    },
    begin: (purpose) => setState(filing ? { purpose, filing, revision, span: null } : null),
    end: () => setState(null),
  };
}
