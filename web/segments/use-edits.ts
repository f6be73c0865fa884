import { useMutation, useQueryClient } from "@tanstack/react-query";
import { api, ask, failedWith, ofCompany } from "../api/client.js";
import type { Edit, LoggedCorrection, Sheet } from "../api/types.js";
import { describe } from "./describe.js";

/** An edit or an undo, with the revision that its author saw. */
export interface Change {
  edit: Edit | { action: "undo"; id: number; revision: number };
  /** What it does, as an order: to confirm it, or to offer it again after a conflict. */
  summary: string;
  onSaved?(): void;
}

export interface Edits {
  save(change: Change): void;
  isSaving: boolean;
  /** The last change, if it was saved. */
  saved: Change | null;
  error: Error | null;
  /** The change that another's has come before. It is kept until the user decides. */
  conflict: Change | null;
  dismiss(): void;
}

/** `asOf` is the sheet's, since an edit names things as they are shown. */
export function useEdits(company: string, asOf: string | undefined): Edits {
  const client = useQueryClient();
  function send({ edit }: Change): Promise<unknown> {
    const [{ corrections }, param] = [api.companies[":company"], ofCompany(company)];
    if (edit.action !== "undo") return ask(corrections.$post({ param, json: { ...edit, asOf } }));
    return ask(corrections[":id"].undo.$post({ param: { ...param, id: edit.id }, json: { revision: edit.revision } }));
  }
  const { mutate, isPending, isSuccess, error, variables, reset } = useMutation({
    mutationFn: send,
    onSettled: () => client.invalidateQueries({ queryKey: ["sheet", company] }),
  });
  return {
    save: (change) => (isPending ? undefined : mutate(change, { onSuccess: () => change.onSaved?.() })),
    isSaving: isPending,
    saved: isSuccess ? variables : null,
    error,
    conflict: failedWith(error, "conflict") ? (variables ?? null) : null,
    dismiss: reset,
  };
}

export const undoing = (logged: LoggedCorrection, { revision }: Sheet): Change => ({
  edit: { action: "undo", id: logged.id, revision },
  summary: `undo “${describe(logged).join(": ")}”`,
});
