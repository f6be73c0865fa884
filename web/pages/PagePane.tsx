import { type ReactNode, useState } from "react";
import type { Page } from "../api/types.js";
import { decimal, wholePercent } from "../ui/format.js";
import { useKeys } from "../ui/keys.js";
import { Problem } from "../ui/states.js";
import { Picture, pageName } from "./Thumbnails.js";

interface Props {
  page: Page;
  labels: string[];
  error: Error | null;
  /** Null takes the user's label back. */
  onLabel(label: string | null): void;
}

/** It stops before U, which takes a label back. */
const KEYS = "1234567890abcdefghijklmnopqrst";

/** A new class goes last, so that no key changes its meaning in the middle of a review. */
function useSteadyOrder(labels: string[]): string[] {
  const [seen, setSeen] = useState(labels);
  const added = labels.filter((label) => !seen.includes(label));
  if (added.length > 0) setSeen([...seen, ...added]);
  return seen;
}

export function PagePane({ page, labels: known, error, onLabel }: Props): ReactNode {
  const labels = useSteadyOrder(known);
  const [typed, setTyped] = useState("");
  const keyed = labels.slice(0, KEYS.length).map((label, at) => [KEYS[at], () => onLabel(label)]);
  useKeys({ ...Object.fromEntries(keyed), u: () => onLabel(null) });
  const [nearest] = page.nearest;
  return (
    <section className="pane" aria-label="The page">
      <header className="pane-head">
        <div className="row">
          <h2 className="clipped grows">{pageName(page)}</h2>
          {page.unfamiliar && <span className="badge caution">unfamiliar</span>}
        </div>
        <p className="muted small clipped">
          Sorted as {page.label}, {wholePercent(page.confidence)} sure · novelty {decimal(page.novelty)}
          {nearest && ` · most like ${nearest.id} (${nearest.label})`}
        </p>
        <div className="row wraps labels">
          {labels.map((label, at) => (
            <button key={label} type="button" aria-pressed={label === page.corrected} onClick={() => onLabel(label)}>
              {KEYS[at] && <kbd>{KEYS[at].toUpperCase()}</kbd>}
              {label}
            </button>
          ))}
          <button type="button" disabled={!page.corrected} onClick={() => onLabel(null)}>
            <kbd>U</kbd>
            Unlabel
          </button>
          <form
            onSubmit={(event) => {
              event.preventDefault();
              onLabel(typed.trim());
              setTyped("");
            }}
          >
            <input
              required
              pattern=".*\S.*"
              size={12}
              aria-label="A new class"
              placeholder="A new class…"
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
          </form>
        </div>
        <Problem error={error} />
      </header>
      <div className="page-desk">
        <Picture key={page.id} page={page} alt={page.excerpt || pageName(page)} />
      </div>
    </section>
  );
}
