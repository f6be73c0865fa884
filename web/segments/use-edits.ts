import { useMutation, useQueryClient } from "@tanstack/react-query";
import { api, ask, failedWith, ofCompany } from "../api/client.js";
import type { Edit, LoggedCorrection, Sheet } from "../api/types.js";
import { useStored } from "../ui/use-stored.js";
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
  /** Whether this browser made it. */
  isOwn(logged: LoggedCorrection): boolean;
}

const MOST_REMEMBERED = 200;
/** An id alone may be that of another workspace that was served at this address. */
const keyOf = ({ id, madeAt }: LoggedCorrection): string => `${id}@${madeAt}`;

/** `asOf` is the sheet's, since an edit names things as they are shown. */
export function useEdits(company: string, asOf: string | undefined): Edits {
  const client = useQueryClient();
  const [stored, store] = useStored("corrections");
  const own = stored?.split(" ") ?? [];
  const remember = (made: LoggedCorrection): void => store([...own, keyOf(made)].slice(-MOST_REMEMBERED).join(" "));
  function send({ edit }: Change): Promise<unknown> {
    const [{ corrections }, param] = [api.companies[":company"], ofCompany(company)];
    if (edit.action !== "undo") return ask(corrections.$post({ param, json: { ...edit, asOf } })).then(remember);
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
    isOwn: (logged) => own.includes(keyOf(logged)),
  };
}

export const undoing = (logged: LoggedCorrection, { revision }: Sheet): Change => ({
  edit: { action: "undo", id: logged.id, revision },
  summary: `undo “${describe(logged).join(": ")}”`,
});
