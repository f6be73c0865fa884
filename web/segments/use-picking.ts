import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api, ask } from "../api/client.js";
import type { Citation, Span, TableCell } from "../api/types.js";

export interface Picking {
  /** Whether it is for the selected place, or for whatever the picked cell's headers say. */
  purpose: "selected" | "new";
  filing: string;
  /** Of the sheet when picking began. */
  revision: number;
  cell: TableCell | null;
  error: Error | null;
  pick(span: Span): void;
  open(filing: string): void;
}

export interface Picker {
  picking: Picking | null;
  begin(purpose: Picking["purpose"]): void;
  end(): void;
}

async function cellAt({ filing, span: [start, end] }: Citation): Promise<TableCell> {
  const [cell] = await ask(api.filings[":id"].cells.$get({ param: { id: filing }, query: { start, end } }));
  if (!cell) throw new Error("that is not a number in a table; click one that is, or type the value below");
  return cell;
}

/** Taking a figure from a cell of a filing, at first the one that is shown. */
export function usePicking(filing: string | undefined, revision: number): Picker {
  const [state, setState] = useState<Pick<Picking, "purpose" | "filing" | "revision"> | null>(null);
  const { mutate, data, error, reset } = useMutation({ mutationFn: cellAt });
  function change(next: typeof state): void {
    reset();
    setState(next);
  }
  return {
    picking: state && {
      ...state,
      cell: data ?? null,
      error,
      pick: (span) => mutate({ filing: state.filing, span }),
      open: (other) => change({ ...state, filing: other }),
    },
    begin: (purpose) => change(filing ? { purpose, filing, revision } : null),
    end: () => change(null),
  };
}
