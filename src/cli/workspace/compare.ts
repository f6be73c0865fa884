import { jsonLines } from "../../rows/write-json-lines.js";
import type { SegmentSnapshot, SnapshotOptions } from "../../segments/series/snapshot.js";
import { labelOf } from "../../workspace/companies/grouping.js";
import type { Comparison, Selection } from "../../workspace/compare.js";
import { print } from "../streams.js";
import { alignColumns, formatNumber, formatPeriod, shorten } from "../views/text.js";
import { inWorkspace, percent, type WorkspaceFlags } from "./open.js";

const HEADER = ["Company", "SIC", "Period", "Segment", "Margin is of", "Revenue", "Share", "Growth", "Margin"];

function table({ companies, median }: Comparison): string {
  const rows = companies.flatMap(({ company, snapshot }) => {
    const heading = [shorten(labelOf(company), 30), company.sic ?? ""];
    if (!snapshot) return [[...heading, "", "No split of revenue for such periods"]];
    const line = (
      { segment, profitMetric, revenue, share, growth, margin }: SegmentSnapshot,
      index: number,
    ): string[] => [
      ...(index === 0 ? [...heading, formatPeriod(snapshot)] : ["", "", ""]),
      shorten(segment, 40),
      shorten(profitMetric ?? "", 24),
      `${formatNumber(revenue)} ${snapshot.currency ?? ""}`,
      ...[share, growth, margin].map(percent),
    ];
    return [...snapshot.segments, snapshot.total ?? []].flat().map(line);
  });
  return alignColumns(
    [HEADER, ...rows, ["Median", "", "", "Total", "", "", "", percent(median.growth), percent(median.margin)]],
    5,
  );
}

export function compare(companies: string[], flags: WorkspaceFlags & Selection & SnapshotOptions): Promise<void> {
  return inWorkspace(flags, async (workspace) => {
    const comparison = await workspace.compare({ ...flags, companies });
    const { median } = comparison;
    await print(flags.json ? jsonLines(comparison.companies.map((one) => ({ ...one, median }))) : table(comparison));
  });
}
