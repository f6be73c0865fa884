import { type ReactNode, useDeferredValue } from "react";
import type { Citation, Sheet } from "../api/types.js";
import { useKeys } from "../ui/keys.js";
import { Warnings } from "../ui/states.js";
import { Tabs, tabIn } from "../ui/Tabs.js";
import { spanText, type UrlValues, useUrl } from "../ui/url.js";
import { Charts } from "./Charts.js";
import { Corrections } from "./Corrections.js";
import { FigureBar } from "./FigureBar.js";
import { Grid } from "./Grid.js";
import { MEASURES } from "./GridRow.js";
import { History } from "./History.js";
import { Legend } from "./marks.js";
import { PickForm } from "./PickForm.js";
import { addressOf, NAME, type Place, type Row } from "./rows.js";
import { useActions } from "./use-actions.js";
import type { Edits } from "./use-edits.js";
import type { Picker } from "./use-picking.js";

interface Props {
  sheet: Sheet;
  blocks: Row[][];
  rows: Row[];
  place: Place;
  shown: Citation | undefined;
  edits: Edits;
  picker: Picker;
}

const CLOSED = "none";
const withCount = (name: string, count: number): string => (count > 0 ? `${name} (${count})` : name);

/** The panel under the grid. Choosing its open tab closes it. */
function Dock({ sheet, place, shown, edits, picker }: Props): ReactNode {
  const [url, setUrl] = useUrl();
  const tabs = {
    charts: "Trend and mix",
    history: "History",
    corrections: withCount("Corrections", sheet.corrections.filter(({ undoneAt }) => undoneAt === null).length),
    notes: withCount("Notes", sheet.warnings.length),
  };
  const tab = url.tab === CLOSED ? null : tabIn(tabs, url.tab);
  // The source is shown first, and the charts when there is time.
  const [chartSheet, chartRow] = [useDeferredValue(sheet), useDeferredValue(place.row)];
  const show = ({ filing, span }: Citation): void => setUrl({ filing, span: spanText(span) }, { replace: true });
  return (
    <>
      <Tabs
        label="Details"
        tabs={tabs}
        current={tab}
        onChange={(name) => setUrl({ tab: name === tab ? CLOSED : name }, { replace: true })}
      >
        <button type="button" className="compact" onClick={() => picker.begin("new")}>
          Add a figure
        </button>
      </Tabs>
      {tab && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard.
        <section className="dock" aria-label={tabs[tab]} tabIndex={0}>
          {tab === "charts" && <Charts sheet={chartSheet} row={chartRow} />}
          {tab === "history" && <History {...{ sheet, place, edits, shown }} onShow={show} />}
          {tab === "corrections" && <Corrections sheet={sheet} edits={edits} />}
          {tab === "notes" && (
            <div className="stack padded">
              <Warnings warnings={sheet.warnings} />
              {sheet.warnings.length === 0 && <p className="muted">Nothing was left out of these series.</p>}
            </div>
          )}
        </section>
      )}
    </>
  );
}

export function Figures(props: Props): ReactNode {
  const { sheet, blocks, rows, place, edits, picker } = props;
  const [url, setUrl] = useUrl();
  const actions = useActions(sheet, place, edits, setUrl);
  const pick = place.column !== NAME && actions.edit ? () => picker.begin("selected") : undefined;
  useKeys({ p: pick, u: actions.undo, Escape: picker.picking ? picker.end : undefined });

  function select(next: Place): void {
    if (edits.error && !edits.conflict) edits.dismiss();
    setUrl(addressOf(next, sheet), { replace: true });
  }
  function endPicking(address?: UrlValues): void {
    picker.end();
    if (address) setUrl({ ...address, filing: null, span: null }, { replace: true });
  }

  return (
    <>
      <Grid {...{ sheet, blocks, rows, place, actions }} measure={tabIn(MEASURES, url.show)} onSelect={select} />
      <Legend />
      <FigureBar {...{ sheet, place, actions, edits }} onPick={pick} />
      {picker.picking ? (
        <PickForm
          {...{ sheet, place, edits }}
          metrics={blocks.map((own) => own[0] as Row)}
          picking={picker.picking}
          onEnd={endPicking}
        />
      ) : (
        <Dock {...props} />
      )}
    </>
  );
}
