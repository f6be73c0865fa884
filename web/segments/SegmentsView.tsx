import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useMemo } from "react";
import { api, ask, ofCompany } from "../api/client.js";
import type { SheetQuery } from "../api/types.js";
import type { CompanyProps } from "../shell/OfCompany.js";
import { FilingPane } from "../source/FilingPane.js";
import { Split } from "../ui/Split.js";
import { Loaded } from "../ui/states.js";
import { spanIn, useUrl } from "../ui/url.js";
import { Figures } from "./Figures.js";
import { NoFigures } from "./NoFigures.js";
import { placeIn, rowsOf, sourceOf } from "./rows.js";
import { Toolbar } from "./Toolbar.js";
import { useEdits } from "./use-edits.js";
import { usePicking } from "./use-picking.js";
import "./segments.css";
import "./sheet.css";

export function SegmentsView({ company, heading }: CompanyProps): ReactNode {
  const [url] = useUrl();
  const asked = { months: url.months, asOf: url.asOf } as SheetQuery;
  const query = useQuery({
    queryKey: ["sheet", company.id, asked],
    queryFn: () => ask(api.companies[":company"].series.$get({ param: ofCompany(company.id), query: asked })),
    placeholderData: keepPreviousData,
  });
  const sheet = query.data;
  const blocks = useMemo(() => (sheet ? rowsOf(sheet) : []), [sheet]);
  const rows = useMemo(() => blocks.flat(), [blocks]);
  const place = sheet && placeIn(rows, sheet, url);

  const span = spanIn(url.span);
  const shown = url.filing && span ? { filing: url.filing, span } : place ? sourceOf(place) : undefined;
  const filing = shown?.filing ?? sheet?.filings.at(-1)?.id;
  const [edits, picker] = [useEdits(company.id, url.asOf), usePicking(filing, sheet?.revision ?? 0)];
  const { picking } = picker;
  const marks = picking
    ? { filing: picking.filing, span: picking.cell?.span, onPick: picking.pick }
    : { ...shown, filing };

  return (
    <Split source={<FilingPane {...marks} hint="Select a figure to see where it is printed." />}>
      <Toolbar heading={heading} company={company.id} sheet={sheet} blocks={blocks} place={place} />
      <Loaded query={query} what="the figures">
        {(sheet) =>
          place ? (
            <Figures {...{ sheet, blocks, rows, place, shown, edits, picker }} />
          ) : (
            <NoFigures sheet={sheet} edits={edits} />
          )
        }
      </Loaded>
    </Split>
  );
}
