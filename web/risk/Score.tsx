import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { FilingRisk, RiskExplanation } from "../api/types.js";
import { Entry } from "../ui/Entry.js";
import { decimal, signed } from "../ui/format.js";
import { Stat } from "../ui/Stat.js";
import { Loaded, Warnings } from "../ui/states.js";
import { Run } from "../work/Run.js";
import { Fidelity } from "./Fidelity.js";
import { changesQuery, riskQuery } from "./queries.js";
import { needsOf, ScoringMenus, useScoring } from "./Scoring.js";
import { useFactor } from "./use-factor.js";
import { headingName, Waterfall } from "./Waterfall.js";

interface Props {
  filing: string;
  /** Whether to explain the change since the 10-K before, and not the level. */
  isChange: boolean;
}

/** The factors need no model, so they can be read before there is a score. */
function Outline({ outline }: Pick<FilingRisk, "outline">): ReactNode {
  const chosen = useFactor();
  return outline.headings.map(({ title, span, factors }) => (
    <section key={`${title} ${span}`}>
      <h2 className="group-title">{headingName(title)}</h2>
      {factors.map((factor) => (
        <Entry key={factor.span[0]} isCurrent={chosen.has(factor)} onClick={() => chosen.choose(factor)}>
          <span className="clamped">{factor.title}</span>
        </Entry>
      ))}
    </section>
  ));
}

function Headline({ explanation, isChange }: { explanation: RiskExplanation; isChange: boolean }): ReactNode {
  const { score, baselineScore, attributions } = explanation;
  return (
    <dl className="stats">
      <Stat name="Risk score" note="of 10">
        {decimal(score)}
      </Stat>
      {isChange ? (
        <Stat name="Change">{signed(score - baselineScore)}</Stat>
      ) : (
        <Stat name="Factors">{attributions.flatMap(({ factors }) => factors).length}</Stat>
      )}
    </dl>
  );
}

export function Score({ filing, isChange }: Props): ReactNode {
  const choice = { ...useScoring(), baseline: isChange ? "previous" : undefined };
  const query = useQuery(riskQuery(filing, choice));
  const changes = useQuery({ ...changesQuery(filing), enabled: isChange }).data?.changes;
  const explanation = query.data?.explanation;
  return (
    <>
      <div className="row wraps apart padded">
        {explanation ? <Headline explanation={explanation} isChange={isChange} /> : <h2>Risk factors</h2>}
        <ScoringMenus />
      </div>
      <Loaded query={query} what="the score">
        {({ outline }) =>
          explanation ? (
            <>
              <Waterfall explanation={explanation} isChange={isChange} changes={isChange ? changes : undefined} />
              <div className="stack padded">
                <Warnings warnings={[...outline.warnings, ...explanation.warnings]} />
                <Fidelity explanation={explanation} />
              </div>
            </>
          ) : (
            <>
              <Run
                request={{ kind: "risk", filings: [filing], ...choice }}
                action={isChange ? "Score the change" : "Score the risk"}
                needs={needsOf(choice)}
              >
                {isChange
                  ? "Score both years, and share the difference among the factors that changed."
                  : "Score these factors from 0 to 10, and see which of them make the score."}
              </Run>
              <Outline outline={outline} />
            </>
          )
        }
      </Loaded>
    </>
  );
}
