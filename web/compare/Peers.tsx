import type { ReactNode } from "react";
import type { Company, ComparisonQuery } from "../api/types.js";
import { Menu } from "../ui/Choice.js";
import { Icon } from "../ui/Icon.js";
import { byName, fullName, shortName } from "../ui/names.js";
import { useUrl } from "../ui/url.js";

export type Selection = Pick<ComparisonQuery, "sector" | "asOf"> & { companies: string[] };

const MOST_NAMED = 3;

/** The companies that the address names. With none and no sector, all are compared. */
export function usePeers(): Selection {
  const [{ companies, sector, asOf }] = useUrl();
  return { companies: companies?.split(",") ?? [], sector, asOf };
}

/** Each SIC code and each major group, which is a code's first two digits, with who is in it. */
function sectorsOf(all: readonly Company[]): [string, string][] {
  const codes = new Set(all.flatMap(({ sic }) => (sic ? [sic.slice(0, 2), sic] : [])));
  return [...codes].sort().map((code) => {
    const names = all.filter(({ sic }) => sic?.startsWith(code)).map(shortName);
    return [
      code,
      `SIC ${code.padEnd(4, "x")}: ${names.slice(0, MOST_NAMED).join(", ")}${names.length > MOST_NAMED ? "…" : ""}`,
    ];
  });
}

export function Peers({ all }: { all: readonly Company[] }): ReactNode {
  const [{ companies, sector = "" }, [, setUrl]] = [usePeers(), useUrl()];
  const choose = (ids: string[]): void => setUrl({ companies: ids.join(","), filing: null });
  const others = all.filter(({ id }) => !companies.includes(id)).sort(byName);
  const sectors = new Map([["", companies.length > 0 ? "No sector" : "All sectors"], ...sectorsOf(all)]);
  if (!sectors.has(sector)) sectors.set(sector, `SIC ${sector}`);
  return (
    <div className="row wraps peers">
      <Menu
        label="Sector"
        options={[...sectors]}
        value={sector}
        onChange={(code) => setUrl({ sector: code, filing: null })}
      />
      <Menu
        label="Add a company"
        options={[["", "Choose a company…"], ...others.map((one) => [one.id, fullName(one)] as const)]}
        value=""
        onChange={(id) => choose([...companies, id])}
      />
      {companies.map((id) => {
        const name = shortName(all.find((one) => one.id === id) ?? { id, name: null, tickers: [] });
        return (
          <button
            key={id}
            type="button"
            className="chip"
            aria-label={`Leave out ${name}`}
            onClick={() => choose(companies.filter((other) => other !== id))}
          >
            {name}
            <Icon name="close" />
          </button>
        );
      })}
    </div>
  );
}
