import { Fragment, type ReactNode } from "react";
import type { JobOf } from "../api/types.js";
import { ShadeKey } from "../source/ShadeKey.js";
import { levelOf, shadeColour, strengthAmong } from "../source/shades.js";
import { Bar, extentOf } from "../ui/Bar.js";
import { Choice } from "../ui/Choice.js";
import { capitalised, signedFine } from "../ui/format.js";
import { Stat } from "../ui/Stat.js";
import { useUrl } from "../ui/url.js";

const MOST_LISTED = 10;

/** A sentence with each word coloured by its part in a model's output. */
export function Words({ explanation }: { explanation: NonNullable<JobOf<"explain">["result"]> }): ReactNode {
  const { text, outputs, exact } = explanation;
  const [url, setUrl] = useUrl();
  const output = outputs.find(({ label }) => label === url.output) ?? outputs[0];
  if (!output) return null;
  const { label, value, baseline, attributions } = output;
  const strength = strengthAmong(attributions.map((word) => word.value));
  const largest = attributions.toSorted((a, b) => Math.abs(b.value) - Math.abs(a.value)).slice(0, MOST_LISTED);
  const domain = extentOf([0, ...largest.flatMap((word) => word.interval)]);
  // Red is for risk, and so for what lowers sentiment.
  const sign = label === "sentiment" || label === "positive" ? -1 : 1;
  return (
    <section aria-label="Explanation">
      <div className="stack padded">
        <div className="row wraps apart">
          <dl className="stats">
            <Stat name={capitalised(label)} note={`from ${signedFine(baseline)}`}>
              {signedFine(value)}
            </Stat>
          </dl>
          <Choice
            label="Output"
            options={outputs.map((one) => [one.label, capitalised(one.label)])}
            value={label}
            onChange={(name) => setUrl({ output: name }, { replace: true })}
          />
        </div>
        <p className="words">
          {attributions.map(({ span: [start, end], value }, at) => (
            <Fragment key={`${start} ${end}`}>
              {text.slice(attributions[at - 1]?.span[1] ?? 0, start)}
              <span title={signedFine(value)} style={{ background: shadeColour(levelOf(sign * strength(value))) }}>
                {text.slice(start, end)}
              </span>
            </Fragment>
          ))}
          {text.slice(attributions.at(-1)?.span[1] ?? 0)}
        </p>
        <div className="row apart">
          <ShadeKey low="Lowers it" high="Raises it" isReversed={sign < 0} />
          <span className="muted small">{exact ? "Exact" : "Sampled"} Shapley values</span>
        </div>
      </div>
      {largest.map(({ feature, against, span, value, interval }) => (
        <div key={`${span}`} className="entry">
          <span className="clipped grows">
            {feature} {against && <span className="muted">in place of {against}</span>}
          </span>
          <Bar domain={domain} bar={sign > 0 ? [0, value] : [value, 0]} interval={interval} />
          <span className="figure number">{signedFine(value)}</span>
        </div>
      ))}
    </section>
  );
}
