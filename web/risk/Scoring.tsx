import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { modelsQuery } from "../api/queries.js";
import type { RiskQuery } from "../api/types.js";
import { Menu } from "../ui/Choice.js";
import { useUrl } from "../ui/url.js";
import type { Need } from "../work/Run.js";

export type Scoring = Pick<RiskQuery, "headings" | "forecaster">;

/** The headings and the scorer that the address names. With no `usual` set, the headings are the filer's own. */
export function useScoring(usual?: Scoring["headings"]): Scoring {
  const [{ headings = usual, scorer }] = useUrl();
  return { headings: headings as Scoring["headings"], forecaster: scorer };
}

export function needsOf({ headings, forecaster }: Scoring): Need[] {
  return [...(forecaster ? [] : ["risk" as const]), ...(headings ? ["headings" as const] : [])];
}

export function ScoringMenus({ usual }: { usual?: Scoring["headings"] }): ReactNode {
  const [{ headings, forecaster }, [, setUrl]] = [useScoring(usual), useUrl()];
  const forecasters = useQuery(modelsQuery).data?.forecasters ?? [];
  const sets = { ...(!usual && { "": "The filer's headings" }), general: "General headings", bank: "Bank headings" };
  return (
    <div className="row">
      <Menu
        label="Headings"
        options={Object.entries(sets)}
        value={headings ?? ""}
        onChange={(set) => setUrl({ headings: set, heading: null })}
      />
      {forecasters.length > 0 && (
        <Menu
          label="Scorer"
          options={[["", "Local scorer"], ...forecasters.map(({ name }) => [name, `By ${name}`] as const)]}
          value={forecaster ?? ""}
          onChange={(scorer) => setUrl({ scorer })}
        />
      )}
    </div>
  );
}
