import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { FilingRisk } from "../api/types.js";
import { NoFilings, useReport } from "../filings/use-report.js";
import type { CompanyProps } from "../shell/OfCompany.js";
import { FilingPane } from "../source/FilingPane.js";
import { Split } from "../ui/Split.js";
import { Empty, Loaded } from "../ui/states.js";
import { Tabs, tabIn } from "../ui/Tabs.js";
import { useUrl } from "../ui/url.js";
import { Changes } from "./Changes.js";
import { ExplainBox } from "./ExplainBox.js";
import { riskQuery } from "./queries.js";
import { Score } from "./Score.js";
import { NO_FACTOR, useFactor } from "./use-factor.js";
import "./risk.css";

const TABS = { score: "Score", change: "Since last year", redline: "Redline", explain: "Explain a sentence" };

const ABSENCES = {
  "not-applicable": "The filing says that Item 1A does not apply",
  "by-reference": "The filing gives its risk factors by reference",
  "not-located": "No risk factors were found in this filing",
};

function Factors({ filing, risk, tab }: { filing: string; risk: FilingRisk; tab: keyof typeof TABS }): ReactNode {
  const { status } = risk.outline;
  const home = <Link to="/">Home</Link>;
  if (status !== "found")
    return (
      <Empty title={ABSENCES[status]}>
        <p>Choose another filing above, or add a 10-K on {home}.</p>
      </Empty>
    );
  if (tab !== "score" && !risk.previous)
    return (
      <Empty title="There is no earlier 10-K to compare with">
        <p>Follow the company, or drop last year's 10-K, on {home}.</p>
      </Empty>
    );
  return tab === "redline" ? <Changes filing={filing} /> : <Score filing={filing} isChange={tab === "change"} />;
}

export function RiskView({ company, heading }: CompanyProps): ReactNode {
  const [url, setUrl] = useUrl();
  const [filing, filingMenu] = useReport(company, { ...NO_FACTOR, heading: null });
  const query = useQuery({ ...riskQuery(filing ?? ""), enabled: filing !== undefined });
  const [tab, { span, isEarlier }] = [tabIn(TABS, url.tab), useFactor()];
  const [first] = query.data?.outline.headings ?? [];
  const source = (
    <FilingPane
      filing={isEarlier ? query.data?.previous?.id : filing}
      span={span ?? first?.span ?? first?.factors[0]?.span}
      isPlain={span === null}
      hint="A risk factor opens here."
    />
  );

  return (
    <Split source={source}>
      <header className="pane-head">
        <div className="row">
          {heading}
          {filingMenu}
        </div>
      </header>
      <Tabs label="Risk" tabs={TABS} current={tab} onChange={(name) => setUrl({ tab: name, heading: null })} />
      <div key={tab} className="scrolls">
        {tab === "explain" ? (
          <ExplainBox />
        ) : filing ? (
          <Loaded query={query} what="the risk factors">
            {(risk) => <Factors filing={filing} risk={risk} tab={tab} />}
          </Loaded>
        ) : (
          <NoFilings />
        )}
      </div>
    </Split>
  );
}
