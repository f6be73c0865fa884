import { useState } from "react";
import type { Edit, Sheet } from "../api/types.js";
import type { SetUrl } from "../ui/url.js";
import { NAME, type Place, periodName } from "./rows.js";
import { type Edits, undoing } from "./use-edits.js";

/** What is being typed into a cell. */
export interface Draft {
  key: string;
  column: number;
  text: string;
  /** Of the sheet when typing began, so that a later one cannot hide another's edit. */
  revision: number;
}

/** What can be done to the selected place. An action that does not apply to it is missing. */
export interface Actions {
  draft: Draft | null;
  edit?(typed?: string): void;
  /** Gives what is wrong with the text, if anything is. */
  commit(text: string): string | undefined;
  cancel(): void;
  reject?(): void;
  undo?(): void;
}

/** Names a figure or, in the column of names, a segment. */
function selectorOf({ row, column }: Place, { periods }: Sheet): Omit<Edit, "action" | "revision"> {
  const [segment, period] = [{ segment: row.label, kind: row.kind }, periods[column]];
  if (!period) return segment;
  return { ...segment, metric: row.block.metric ?? undefined, periodEnd: period.periodEnd, months: period.months };
}

export function useActions(sheet: Sheet, place: Place, edits: Edits, setUrl: SetUrl): Actions {
  const [begun, setDraft] = useState<Draft | null>(null);
  const { row, column } = place;
  const [cell, period, isName] = [row.cells[column], sheet.periods[column], column === NAME];
  const [selector, subject] = [selectorOf(place, sheet), period ? `${row.label}, ${periodName(period)}` : row.label];
  const draft = begun?.key === row.key && begun.column === column ? begun : null;
  if (begun && !draft) setDraft(null);
  const isEditable = row.segment !== null && (isName ? row.kind !== "total" : row.block.metric !== null);
  const present = isName ? row.label : cell ? row.unit.write(cell.value) : "";
  // One key must never take back a colleague's work.
  const last = sheet.corrections.findLast((logged) => logged.undoneAt === null && edits.isOwn(logged));
  const close = (): void => setDraft(null);

  function rename(name: string, revision: number): string | undefined {
    if (!name) return "Give the segment a name.";
    function onSaved(): void {
      close();
      setUrl({ segment: name }, { replace: true });
    }
    const summary = `rename ${subject} as ${name}`;
    edits.save({ edit: { action: "rename", ...selector, name, revision }, summary, onSaved });
  }

  function set(value: number | null, revision: number): string | undefined {
    if (value === null) return `Give a number such as 1,234.5 or (12), in ${row.unit.name || "full"}.`;
    const summary = `set ${subject} to ${row.unit.show(value)}`;
    edits.save({ edit: { action: "set", ...selector, value, revision }, summary, onSaved: close });
  }

  function reject(): void {
    edits.save({ edit: { action: "reject", ...selector, revision: sheet.revision }, summary: `reject ${subject}` });
  }

  return {
    // A conflict keeps the text, and offers it again.
    draft: edits.conflict ? null : draft,
    edit:
      isEditable && !edits.conflict
        ? (typed) => setDraft({ key: row.key, column, text: typed ?? present, revision: sheet.revision })
        : undefined,
    commit(text) {
      const { revision } = draft ?? sheet;
      // Confirming a doubtful figure as it stands settles the doubt.
      if (text.trim() === present && !cell?.doubtful) return void close();
      return isName ? rename(text.trim(), revision) : set(row.unit.read(text), revision);
    },
    cancel() {
      close();
      edits.dismiss();
    },
    reject: isEditable && (isName || (cell && !cell.derived && cell.sources.length > 0)) ? reject : undefined,
    undo: last && (() => edits.save(undoing(last, sheet))),
  };
}
