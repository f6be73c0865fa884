import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useId } from "react";
import { api, download } from "../api/client.js";
import type { ExportQuery } from "../api/types.js";
import { Problem } from "./states.js";

type Format = NonNullable<ExportQuery["format"]>;

const FORMATS: Record<Format, string> = {
  xlsx: "Excel workbook",
  csv: "CSV",
  jsonl: "JSON Lines",
  parquet: "Parquet",
};

export function Export({ selection }: { selection: ExportQuery }): ReactNode {
  const id = useId();
  const { mutate, isPending, error, reset } = useMutation({
    mutationFn: (format: Format) => download(api.export.$get({ query: { ...selection, format } })),
    onSuccess: () => document.getElementById(id)?.hidePopover(),
  });
  return (
    <>
      <button type="button" popoverTarget={id} onClick={() => error && reset()}>
        {isPending ? "Exporting…" : "Export"}
      </button>
      <div id={id} className="popup" popover="auto">
        {Object.entries(FORMATS).map(([format, name]) => (
          <button key={format} type="button" className="entry" onClick={() => isPending || mutate(format as Format)}>
            {name}
          </button>
        ))}
        <Problem error={error} />
      </div>
    </>
  );
}
