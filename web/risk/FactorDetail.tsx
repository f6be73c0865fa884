import type { ReactNode } from "react";
import type { FactorShare, RiskChange } from "../api/types.js";
import { Choice } from "../ui/Choice.js";
import { decimal } from "../ui/format.js";
import { Phrases } from "../ui/Phrases.js";
import { useUrl } from "../ui/url.js";
import { useFactor } from "./use-factor.js";

const TONES = { new: "bad", dropped: "good", reworded: "caution", moved: "", unchanged: "" };
const TAGS = { same: "span", added: "ins", removed: "del" } as const;
const YEARS = [
  [true, "Last year"],
  [false, "This year"],
] as const;

export function ChangeBadge({ change }: { change: RiskChange["change"] | null }): ReactNode {
  return change && <span className={`badge ${TONES[change]}`}>{change}</span>;
}

function Evidence({ factor: { evidence, severity, baselineReading } }: { factor: FactorShare }): ReactNode {
  const [, setUrl] = useUrl();
  return (
    evidence && (
      <>
        <blockquote>{evidence}</blockquote>
        <div className="row">
          <span className="muted small grows">
            Its worst sentence. Severity {decimal(severity)} of 3
            {baselineReading && `, from ${decimal(baselineReading.severity)}`}
          </span>
          <button
            type="button"
            className="compact"
            onClick={() => setUrl({ tab: "explain", text: evidence.replace(/[{}|]/g, "\\$&") })}
          >
            Explain its tone
          </button>
        </div>
      </>
    )
  );
}

function Redline({ change }: { change: RiskChange }): ReactNode {
  const { isEarlier, choose } = useFactor();
  return (
    <>
      {change.redline.length > 0 && (
        <p className="redline">
          <Phrases parts={change.redline} tagOf={({ kind }) => TAGS[kind]} />
        </p>
      )}
      {change.span && change.baselineSpan && (
        <div className="row">
          <span className="muted small grows">{change.movedFrom && `Moved from “${change.movedFrom}”`}</span>
          <Choice<boolean>
            label="Filing to show"
            options={YEARS}
            value={isEarlier}
            onChange={(earlier) => choose(change, earlier)}
          />
        </div>
      )}
    </>
  );
}

/** What opens under the chosen factor. */
export function FactorDetail({ factor, change }: { factor?: FactorShare; change?: RiskChange }): ReactNode {
  if (!factor?.evidence && !change) return null;
  return (
    <div className="factor-detail">
      {factor && <Evidence factor={factor} />}
      {change && <Redline change={change} />}
    </div>
  );
}
