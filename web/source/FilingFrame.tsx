import { type ReactNode, type SyntheticEvent, useEffect, useState } from "react";
import { filingPage } from "../api/client.js";
import type { Span } from "../api/types.js";
import { Failure } from "../ui/states.js";
import { Marker } from "./marker.js";
import type { Shade } from "./shades.js";

export interface Marks {
  span?: Span | null;
  /** Go to the span, but do not highlight it. */
  isPlain?: boolean;
  shades?: readonly Shade[];
  /** While it is given, a click in the filing is reported. */
  onPick?: (span: Span) => void;
}

interface Props extends Marks {
  filing: string;
  isShown: boolean;
  scale: number;
}

const NO_SHADES: readonly Shade[] = [];
const NOT_SENT = new Error(
  "the server did not send it; check that `tenkay serve` is running, and that it is still stored",
);

/** A filing is untrusted, so its frame may run no script. This page reaches in to mark it. */
export function FilingFrame(props: Props): ReactNode {
  const { filing, isShown, scale, span, isPlain, shades = NO_SHADES, onPick } = props;
  const [marker, setMarker] = useState<Marker | null>(null);
  const [isLost, setLost] = useState(false);
  const [hasFailed, setFailed] = useState(false);
  const [start, end] = span ?? [];

  useEffect(() => {
    const wanted: Span | null = start === undefined || end === undefined ? null : [start, end];
    // A new scale lays the filing out again, so the span must be found again.
    if (marker && scale > 0) setLost(!marker.show(wanted, isPlain) && wanted !== null);
  }, [marker, start, end, isPlain, scale]);

  useEffect(() => marker?.shade(shades), [marker, shades]);

  useEffect(() => {
    if (!marker || !onPick) return;
    const { documentElement } = marker.view.document;
    function pick(event: MouseEvent): void {
      const clicked = marker?.runs.spanAt(event);
      if (clicked) onPick?.(clicked);
    }
    documentElement.addEventListener("click", pick);
    return () => documentElement.removeEventListener("click", pick);
  }, [marker, onPick]);

  /** A frame also loads when it fails: with the server's refusal, or with the browser's own page. */
  function onLoad({ currentTarget: { contentDocument } }: SyntheticEvent<HTMLIFrameElement>): void {
    if (contentDocument?.contentType === "text/html")
      setMarker(new Marker(contentDocument.defaultView as Marker["view"]));
    else setFailed(true);
  }

  if (hasFailed)
    return isShown && <Failure title="Could not open the filing" error={NOT_SENT} retry={() => setFailed(false)} />;
  return (
    <div className="filing-frame" data-shown={isShown} aria-hidden={!isShown}>
      <iframe
        title="The filing"
        tabIndex={isShown ? 0 : -1}
        sandbox="allow-same-origin"
        src={filingPage(filing)}
        style={{ width: `${100 / scale}%`, height: `${100 / scale}%`, scale }}
        onLoad={onLoad}
      />
      {(!marker || isLost) && (
        <p className="filing-status" role="status">
          {marker ? "The filing does not show that passage." : "Opening the filing…"}
        </p>
      )}
    </div>
  );
}
