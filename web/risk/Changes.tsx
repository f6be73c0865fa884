import { useQuery } from "@tanstack/react-query";
import { Fragment, type ReactNode } from "react";
import type { RiskChange } from "../api/types.js";
import { Choice } from "../ui/Choice.js";
import { Entry } from "../ui/Entry.js";
import { capitalised } from "../ui/format.js";
import { Empty, Loaded } from "../ui/states.js";
import { useUrl } from "../ui/url.js";
import { ChangeBadge, FactorDetail } from "./FactorDetail.js";
import { changesQuery } from "./queries.js";
import { useFactor } from "./use-factor.js";
import { headingName } from "./Waterfall.js";

const FILTERS = ["changed", "new", "dropped", "reworded", "moved", "unchanged"];

const passing = (changes: RiskChange[], filter: string): RiskChange[] =>
  changes.filter(({ change }) => (filter === "changed" ? change !== "unchanged" : change === filter));

function ChangeList({ changes }: { changes: RiskChange[] }): ReactNode {
  const [[{ only = "changed" }, setUrl], chosen] = [useUrl(), useFactor()];
  const counts = FILTERS.map((filter) => [filter, passing(changes, filter).length] as const);
  const shown = passing(changes, only);
  return (
    <>
      <div className="padded">
        <Choice
          label="Factors to list"
          options={counts
            .filter(([, count]) => count > 0)
            .map(([filter, count]) => [filter, `${capitalised(filter)} ${count}`])}
          value={only}
          onChange={(filter) => setUrl({ only: filter }, { replace: true })}
        />
      </div>
      {shown.length === 0 && <Empty title={`No factor is ${only}`}>Choose another list above.</Empty>}
      {shown.map((factor, at) => (
        <Fragment key={`${factor.span} ${factor.baselineSpan}`}>
          {factor.heading !== shown[at - 1]?.heading && <h2 className="group-title">{headingName(factor.heading)}</h2>}
          <Entry isCurrent={chosen.has(factor)} onClick={() => chosen.choose(factor)}>
            <span className="lead">
              <ChangeBadge change={factor.change} />
            </span>
            <span className="grows clamped">{factor.title}</span>
          </Entry>
          {chosen.has(factor) && <FactorDetail change={factor} />}
        </Fragment>
      ))}
    </>
  );
}

/** What became of each risk factor since the 10-K before. */
export function Changes({ filing }: { filing: string }): ReactNode {
  return (
    <Loaded query={useQuery(changesQuery(filing))} what="the changes">
      {({ changes }) => <ChangeList changes={changes} />}
    </Loaded>
  );
}
