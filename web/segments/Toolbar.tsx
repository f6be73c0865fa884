import type { ReactNode } from "react";
import type { Sheet } from "../api/types.js";
import { AsOf } from "../ui/AsOf.js";
import { Choice, Menu } from "../ui/Choice.js";
import { Export } from "../ui/Export.js";
import { lengthName } from "../ui/names.js";
import { tabIn } from "../ui/Tabs.js";
import { useUrl } from "../ui/url.js";
import { MEASURES } from "./GridRow.js";
import { addressOf, metricName, type Place, type Row } from "./rows.js";

interface Props {
  heading: ReactNode;
  company: string;
  sheet: Sheet | undefined;
  blocks: Row[][];
  place: Place | null | undefined;
}

export function Toolbar({ heading, company, sheet, blocks, place }: Props): ReactNode {
  const [{ asOf, show }, setUrl] = useUrl();
  const firsts = blocks.map((rows) => rows[0] as Row);
  return (
    <header className="pane-head">
      <div className="row">
        {heading}
        <AsOf />
        <Export selection={{ companies: company, asOf }} />
      </div>
      {sheet && (
        <div className="row sheet-choices">
          <Choice
            label="Length of period"
            options={sheet.lengths.map((months) => [months, lengthName(months)])}
            value={sheet.months}
            onChange={(months) => setUrl({ months: months ?? 0, period: null, filing: null, span: null })}
          />
          <span className="grows" />
          {place && (
            <>
              <Menu
                label="Go to a metric"
                options={firsts.map(({ block }, at) => [String(at), metricName(block)])}
                value={String(sheet.blocks.indexOf(place.row.block))}
                onChange={(at) => setUrl(addressOf({ ...place, row: firsts[Number(at)] as Row }, sheet))}
              />
              <Menu
                label="Show"
                options={Object.entries(MEASURES)}
                value={tabIn(MEASURES, show)}
                onChange={(measure) => setUrl({ show: measure })}
              />
            </>
          )}
        </div>
      )}
    </header>
  );
}
