import type { ReactNode } from "react";
import { Dialog } from "../ui/Dialog.js";

const KEYS: Record<string, [keys: string, action: string][]> = {
  Anywhere: [
    ["/", "Search the filings"],
    ["?", "Show these keys"],
  ],
  Segments: [
    ["← ↑ ↓ →", "Move, and show the figure's source"],
    ["Enter", "Edit a figure, or rename a segment"],
    ["Delete", "Reject a figure or a segment"],
    ["P", "Pick the figure from the filing: click it, or type to find it"],
    ["U", "Undo your last correction"],
    ["Esc", "Stop editing or picking"],
  ],
  "Risk, Forecast and Search": [["↑ ↓", "Move through a list"]],
  Pages: [
    ["← ↑ ↓ →", "Move between pages"],
    ["1 … 9 0", "Give the page that class, and move on"],
    ["Enter", "Confirm its class, and move on"],
    ["U", "Take its label back"],
  ],
};

export function KeysDialog({ onClose }: { onClose(): void }): ReactNode {
  return (
    <Dialog title="Keys" onClose={onClose}>
      {Object.entries(KEYS).map(([view, keys]) => (
        <section key={view}>
          <h3>{view}</h3>
          <dl className="keys">
            {keys.map(([key, action]) => (
              <div key={key}>
                <dt>
                  <kbd>{key}</kbd>
                </dt>
                <dd>{action}</dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
      <button type="button" onClick={onClose}>
        Close
      </button>
    </Dialog>
  );
}
