import { useMutation, useQueryClient } from "@tanstack/react-query";
import { api, ask, failedWith, ofCompany } from "../api/client.js";
import type { Edit, Sheet } from "../api/types.js";

/** An edit or an undo, with the revision that its author saw. */
export interface Change {
  edit: Edit | { action: "undo"; id: number; revision: number };
  /** What it does, to offer it again after a conflict. */
  summary: string;
  onSaved?(): void;
}

export interface Edits {
  save(change: Change): void;
  isSaving: boolean;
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
  const { mutate, isPending, error, variables, reset } = useMutation({
    mutationFn: send,
    onSettled: () => client.invalidateQueries({ queryKey: ["sheet", company] }),
  });
  return {
    save: (change) => (isPending ? undefined : mutate(change, { onSuccess: () => change.onSaved?.() })),
    isSaving: isPending,
    error,
    conflict: failedWith(error, "conflict") ? (variables ?? null) : null,
    dismiss: reset,
  };
}

export const undoing = (id: number, { revision }: Sheet): Change => ({
  edit: { action: "undo", id, revision },
  summary: `undo correction ${id}`,
});
