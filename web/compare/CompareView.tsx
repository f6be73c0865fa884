import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { companiesQuery } from "../api/queries.js";
import { FilingPane } from "../source/FilingPane.js";
import { AsOf } from "../ui/AsOf.js";
import { Export } from "../ui/Export.js";
import { Split } from "../ui/Split.js";
import { Empty, Loaded } from "../ui/states.js";
import { Tabs, tabIn } from "../ui/Tabs.js";
import { spanIn, useUrl } from "../ui/url.js";
import { Peers, usePeers } from "./Peers.js";
import { RiskTable } from "./RiskTable.js";
import { SegmentTable } from "./SegmentTable.js";
import "./compare.css";

const TABS = { segments: "Growth and margins", risk: "Risk" };

export function CompareView(): ReactNode {
  const [url, setUrl] = useUrl();
  const [companies, tab, selection] = [useQuery(companiesQuery), tabIn(TABS, url.tab), usePeers()];
  const Table = tab === "risk" ? RiskTable : SegmentTable;
  return (
    <Split
      source={
        <FilingPane filing={url.filing} span={spanIn(url.span)} hint="Click a figure to see where it comes from." />
      }
    >
      <title>Compare · Tenkay</title>
      <header className="pane-head">
        <div className="row">
          <h1 className="grows">Compare</h1>
          <AsOf />
          <Export selection={selection} />
        </div>
        <Peers all={companies.data ?? []} />
      </header>
      <Tabs label="Comparison" tabs={TABS} current={tab} onChange={(name) => setUrl({ tab: name })} />
      <div className="scrolls">
        <Loaded query={companies} what="the companies">
          {(all) =>
            all.length > 0 ? (
              <Table selection={selection} />
            ) : (
              <Empty title="No companies to compare">
                <p>
                  Add two or more on <Link to="/">Home</Link>.
                </p>
              </Empty>
            )
          }
        </Loaded>
      </div>
    </Split>
  );
}
