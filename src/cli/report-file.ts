import { existsSync } from "node:fs";

export interface ReportFlags {
  report?: string;
  overwrite?: boolean;
}

/** Before the work that the report is of. */
export function checkReportPath({ report, overwrite }: ReportFlags): void {
  if (report === undefined) return;
  if (!/\.html?$/i.test(report)) throw new Error("the report is a page; give a name that ends in .html");
  if (existsSync(report) && !overwrite)
    throw new Error(`${report} is already there; choose another name, or replace it with --overwrite`);
}
