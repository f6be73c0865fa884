import type { ReactNode } from "react";
import type { Forecast } from "../api/types.js";
import { ShadeKey } from "../source/ShadeKey.js";
import { type Shade, strengthAmong } from "../source/shades.js";
import { Bar, extentOf } from "../ui/Bar.js";
import { Choice } from "../ui/Choice.js";
import { Entry } from "../ui/Entry.js";
import { percent, signedSignificant } from "../ui/format.js";
import { spanText, useUrl } from "../ui/url.js";

interface Passage extends Shade {
  opening: string;
  amount: number;
}

const MOST_LISTED = 30;
const SHADINGS = [
  ["effect", "Effect"],
  ["attention", "Attention"],
] as const;

/** A method that reads no text gives no passage an effect, and then only attention can be shown. */
const hasEffects = ({ chunks }: Forecast): boolean => chunks.some(({ value }) => value);
const showsAttention = (forecast: Forecast, shade?: string): boolean => shade === "attention" || !hasEffects(forecast);

/** The passages that mattered most come first. */
export function weighed(forecast: Forecast, shade: string | undefined): Passage[] {
  const isAttention = showsAttention(forecast, shade);
  const passages = forecast.chunks.map((chunk) => ({
    ...chunk,
    amount: isAttention ? chunk.weight : (chunk.value ?? 0),
  }));
  const strength = strengthAmong(passages.map(({ amount }) => amount));
  return passages
    .map((passage) => ({ ...passage, strength: strength(passage.amount) }))
    .sort((a, b) => Math.abs(b.amount) - Math.abs(a.amount));
}

export function Passages({ forecast, passages }: { forecast: Forecast; passages: Passage[] }): ReactNode {
  const [url, setUrl] = useUrl();
  const isAttention = showsAttention(forecast, url.shade);
  const listed = passages.slice(0, MOST_LISTED);
  const domain = extentOf([0, ...listed.map(({ amount }) => amount)]);
  return (
    <section aria-label="What mattered">
      <div className="row wraps apart padded">
        <h2>What mattered</h2>
        {isAttention ? <ShadeKey high="More attention" /> : <ShadeKey low="Lowers" high="Raises" />}
        {hasEffects(forecast) ? (
          <Choice<string>
            label="Shade by"
            options={SHADINGS}
            value={isAttention ? "attention" : "effect"}
            onChange={(shade) => setUrl({ shade }, { replace: true })}
          />
        ) : (
          <p className="muted small">
            The text did not move the chosen method's forecast, so the shading is FETILDA's attention.
          </p>
        )}
      </div>
      {listed.map(({ span, opening, amount }) => (
        <Entry
          key={span[0]}
          isCurrent={spanText(span) === url.span}
          onClick={() => setUrl({ span: spanText(span) }, { replace: true })}
        >
          <span className="clipped grows">{opening}</span>
          <Bar domain={domain} bar={[0, amount]} />
          <span className="figure number">{isAttention ? percent(amount) : signedSignificant(amount)}</span>
        </Entry>
      ))}
    </section>
  );
}
