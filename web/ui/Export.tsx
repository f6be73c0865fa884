import { type ReactNode, useId } from "react";
import { api } from "../api/client.js";
import type { ExportQuery } from "../api/types.js";

const FORMATS: Record<NonNullable<ExportQuery["format"]>, string> = {
  xlsx: "Excel workbook",
  csv: "CSV",
  jsonl: "JSON Lines",
  parquet: "Parquet",
};

export function Export({ selection }: { selection: ExportQuery }): ReactNode {
  const id = useId();
  return (
    <>
      <button type="button" popoverTarget={id}>
        Export
      </button>
      <div id={id} className="popup" popover="auto">
        {Object.entries(FORMATS).map(([format, name]) => (
          <a
            key={format}
            className="entry"
            href={api.export.$url({ query: { ...selection, format: format as ExportQuery["format"] } }).href}
            download
            onClick={({ currentTarget }) => currentTarget.parentElement?.hidePopover()}
          >
            {name}
          </a>
        ))}
      </div>
    </>
  );
}
