import type { ReactNode } from "react";
import { Link } from "react-router";
import type { CompanyFilings } from "../api/types.js";
import { Menu } from "../ui/Choice.js";
import { filingName } from "../ui/names.js";
import { Empty } from "../ui/states.js";
import { type UrlValues, useUrl } from "../ui/url.js";

/**
 * The filing that the address names, or else the latest 10-K, and a menu to change it. `cleared` is what in the
 * address belongs to one filing.
 */
export function useReport({ filings }: CompanyFilings, cleared: UrlValues): [string | undefined, ReactNode] {
  const [url, setUrl] = useUrl();
  const offered = filings.toReversed().sort((a, b) => Number(b.annual) - Number(a.annual));
  const filing = (offered.find(({ id }) => id === url.filing) ?? offered[0])?.id;
  const menu = filing && (
    <Menu
      label="Filing"
      options={offered.map((one) => [one.id, filingName(one)])}
      value={filing}
      onChange={(id) => setUrl({ ...cleared, filing: id })}
    />
  );
  return [filing, menu];
}

export function NoFilings(): ReactNode {
  return (
    <Empty title="The company has no filings yet">
      <p>
        Add a 10-K on <Link to="/">Home</Link>.
      </p>
    </Empty>
  );
}
