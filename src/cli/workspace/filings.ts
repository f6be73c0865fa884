import { messageOf } from "../../errors.js";
import { jsonLines } from "../../rows/write-json-lines.js";
import type { AddOptions } from "../../workspace/adding/add.js";
import type { Added } from "../../workspace/adding/pipeline.js";
import { type Company, UNKNOWN } from "../../workspace/companies/grouping.js";
import type { ExportOptions } from "../../workspace/export/export.js";
import type { StoredFiling } from "../../workspace/history.js";
import { shownLocation } from "../../workspace/location.js";
import { clearProgress, onProgress } from "../progress.js";
import { fail, print, tell } from "../streams.js";
import { alignColumns, coverLine, printable, shorten } from "../views/text.js";
import { ACCESS, counted, inWorkspace, type WorkspaceFlags } from "./open.js";

const ID_LENGTH = 12;

async function showAdded(added: Added, json = false): Promise<void> {
  const { origin, ...rest } = added;
  clearProgress();
  if (added.status === "failed") fail(`${origin}: ${added.error}`);
  else if (json) await print(jsonLines([{ file: origin, ...rest }]));
  else if (added.status === "added")
    await print(`${printable(`added ${origin} · ${coverLine(added.cover)} · ${counted(added.figures, "figure")}`)}\n`);
}

export function add(targets: string[], flags: WorkspaceFlags & AddOptions): Promise<void> {
  const options: AddOptions = { ...flags, ...ACCESS, onProgress, onFiling: (added) => showAdded(added, flags.json) };
  return inWorkspace(
    flags,
    async (workspace) => {
      const results = await workspace.add(targets, options).finally(clearProgress);
      const count = (status: Added["status"]): number => results.filter((added) => added.status === status).length;
      const others = (["already stored", "skipped", "failed"] as const).flatMap((status) =>
        count(status) > 0 ? `${count(status)} ${status}` : [],
      );
      tell([`${counted(count("added"), "filing")} added`, ...others].join(", "));
      const unknown = new Set((await workspace.companies()).find(({ id }) => id === UNKNOWN)?.filings);
      const unnamed = results.filter((added) => "id" in added && unknown.has(added.id));
      if (unnamed[0])
        tell(
          `warning: no company is named in ${counted(unnamed.length, "file")}, such as ${unnamed[0].origin}; add them again with --company`,
        );
    },
    true,
  );
}

function companyTable(companies: readonly Company[]): string {
  const rows = companies.map(({ id, tickers, name, cik, sic, followed, filings }) => [
    tickers.slice(0, 3).join(" "),
    shorten(name ?? (id === UNKNOWN ? id : "")),
    cik ?? "",
    sic ?? "",
    followed ? "yes" : "",
    String(filings.length),
  ]);
  return alignColumns([["Ticker", "Company", "CIK", "SIC", "Followed", "Filings"], ...rows], 5);
}

function filingTable(filings: readonly StoredFiling[]): string {
  const rows = filings.map(({ id, origin, cover: { form, period, publicAt, filed, accession } }) => [
    id.slice(0, ID_LENGTH),
    form ?? "",
    period ?? "",
    publicAt ?? filed ?? "",
    accession ?? origin,
  ]);
  return alignColumns([["Id", "Form", "Period", "Public", "Accession or file"], ...rows], 5);
}

export function list(company: string | undefined, flags: WorkspaceFlags): Promise<void> {
  return inWorkspace(flags, async (workspace) => {
    if (company !== undefined) {
      const filings = await workspace.filings(company);
      return print(flags.json ? jsonLines(filings) : filingTable(filings));
    }
    const companies = await workspace.companies();
    return print(flags.json ? jsonLines(companies) : companyTable(companies));
  });
}

export function remove(targets: string[], flags: WorkspaceFlags): Promise<void> {
  return inWorkspace(flags, async (workspace) => {
    for (const target of targets) {
      await workspace.remove(target).then(
        (removed) =>
          print(
            flags.json
              ? jsonLines([{ file: target, removed }])
              : `${printable(target)}: removed ${counted(removed, "filing")}\n`,
          ),
        (error: unknown) => fail(messageOf(error)),
      );
    }
  });
}

export async function copy(to: string, flags: WorkspaceFlags): Promise<void> {
  const filings = await inWorkspace(flags, (workspace) => workspace.copyTo(to, { onProgress }));
  const shown = shownLocation(to);
  await print(
    flags.json ? jsonLines([{ to: shown, filings }]) : `${printable(shown)}: copied ${counted(filings, "filing")}\n`,
  );
}

export function exportSeries(
  companies: string[],
  flags: WorkspaceFlags & ExportOptions & { out: string },
): Promise<void> {
  return inWorkspace(flags, async (workspace) => {
    const figures = await workspace.export(flags.out, { ...flags, companies });
    await print(
      flags.json
        ? jsonLines([{ file: flags.out, figures }])
        : `${printable(flags.out)}: wrote ${counted(figures, "figure")}\n`,
    );
  });
}
