import { Fragment, type ReactNode } from "react";
import type { FactorShare, HeadingShare, RiskChange, RiskExplanation } from "../api/types.js";
import { Bar, type Extent, extentOf } from "../ui/Bar.js";
import { Entry } from "../ui/Entry.js";
import { decimal, signedFine } from "../ui/format.js";
import { Icon } from "../ui/Icon.js";
import { useUrl } from "../ui/url.js";
import { ChangeBadge, FactorDetail } from "./FactorDetail.js";
import { useFactor } from "./use-factor.js";

interface Props {
  explanation: RiskExplanation;
  isChange: boolean;
  changes?: RiskChange[];
}

interface Step<Share> {
  share: Share;
  bar: Extent;
  interval: Extent | null;
}

export const headingName = (title: string | null): string => title ?? "All risk factors";

/** Each bar begins where the last one ended, the largest first. */
function stepsOf<Share extends HeadingShare | FactorShare>(shares: readonly Share[], start: number): Step<Share>[] {
  let level = start;
  return shares
    .toSorted((a, b) => Math.abs(b.value ?? 0) - Math.abs(a.value ?? 0))
    .map((share) => {
      const [from, { value, interval }] = [level, share];
      level += value ?? 0;
      return { share, bar: [from, level], interval: interval && [from + interval[0], from + interval[1]] };
    });
}

function Numbers({ step, domain }: { step: Step<HeadingShare | FactorShare>; domain: Extent }): ReactNode {
  const { value, interval } = step.share;
  const margin = interval && (interval[1] - interval[0]) / 2;
  return (
    <>
      <Bar domain={domain} bar={step.bar} interval={step.interval} />
      <span className="figure number">{signedFine(value)}</span>
      <span className="figure number muted small">{margin === 0 ? "exact" : margin && `±${margin.toFixed(3)}`}</span>
    </>
  );
}

/** It is a bar only where the axis has a zero for it to start from. */
function Level({ name, value, domain }: { name: string; value: number; domain: Extent }): ReactNode {
  return (
    <div className="entry strong">
      <span className="grows">{name}</span>
      {domain[0] > 0 ? <Bar domain={domain} point={value} /> : <Bar domain={domain} bar={[0, value]} isLevel />}
      <span className="figure number">{decimal(value)}</span>
      <span className="figure" />
    </div>
  );
}

export function Waterfall({
  explanation: { score, baselineScore, attributions },
  isChange,
  changes,
}: Props): ReactNode {
  const [[url, setUrl], chosen] = [useUrl(), useFactor()];
  const headings = stepsOf(attributions, baselineScore).map((step) => ({
    ...step,
    place: String(attributions.indexOf(step.share)),
    factors: stepsOf(step.share.factors, step.bar[0]),
  }));
  const ends = headings
    .flatMap((step) => [step, ...step.factors])
    .flatMap(({ bar, interval }) => [...bar, ...(interval ?? [])]);
  const [low, high] = extentOf([baselineScore, score, ...ends]);
  // A change that is small beside the level would not show on an axis from zero.
  const domain: Extent = [low > high - low ? low - (high - low) / 8 : Math.min(0, low), high];
  const open = url.heading ?? headings.find(({ share }) => share.factors.some(chosen.has))?.place;

  function toggle({ place, factors: [largest] }: (typeof headings)[number]): void {
    setUrl({ heading: place === open ? "none" : place }, { replace: true });
    if (place !== open && largest) chosen.choose(largest.share);
  }

  return (
    <section className="waterfall" aria-label="The score by heading">
      <div className="entry columns">
        <span className="grows">Heading</span>
        <span className="figure number">Value</span>
        <span className="figure number">Interval</span>
      </div>
      <Level name={isChange ? "Last year" : "With no text"} value={baselineScore} domain={domain} />
      {headings.map((step) => (
        <Fragment key={step.place}>
          <Entry className="heading" isOpen={step.place === open} onClick={() => toggle(step)}>
            <span className="row grows">
              <Icon name="next" />
              <span>
                {headingName(step.share.heading)} <span className="muted small">{step.factors.length}</span>
              </span>
            </span>
            <Numbers step={step} domain={domain} />
          </Entry>
          {step.place === open &&
            step.factors.map(({ share, ...rest }) => (
              <Fragment key={`${share.span} ${share.baselineSpan}`}>
                <Entry className="factor" isCurrent={chosen.has(share)} onClick={() => chosen.choose(share)}>
                  <span className="grows clamped">
                    <ChangeBadge change={share.change} /> {share.title}
                  </span>
                  <Numbers step={{ share, ...rest }} domain={domain} />
                </Entry>
                {chosen.has(share) && <FactorDetail factor={share} change={changes?.find(chosen.has)} />}
              </Fragment>
            ))}
        </Fragment>
      ))}
      <Level name={isChange ? "This year" : "Score"} value={score} domain={domain} />
    </section>
  );
}
