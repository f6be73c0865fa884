import type { ReactNode } from "react";
import { useUrl } from "./url.js";

/** A year that is still being typed begins with zeros. */
const WHOLE_DATE = /^(?:[1-9]\d{3}-|$)/;

export function AsOf(): ReactNode {
  const [{ asOf }, setUrl] = useUrl();
  return (
    <label className="field" title="Use only the filings that were public by the end of this day">
      As of
      <input
        type="date"
        className={asOf ? "in-force" : undefined}
        max="9999-12-31"
        ref={(input) => {
          if (input && input !== document.activeElement) input.value = asOf ?? "";
        }}
        onChange={({ target: { value } }) =>
          WHOLE_DATE.test(value) && setUrl({ asOf: value, filing: null, span: null }, { replace: true })
        }
      />
    </label>
  );
}
