import type { InferRequestType, InferResponseType } from "hono/client";
import type { api } from "./client.js";

type Routes = typeof api;
type OfCompany = Routes["companies"][":company"];
type OfFiling = Routes["filings"][":id"];
type Got<Route extends { $get: unknown }> = InferResponseType<Route["$get"], 200>;
type Query<Route extends { $get: unknown }> = InferRequestType<Route["$get"]> extends { query: infer Q } ? Q : never;

export type Refusal = InferResponseType<Routes["status"]["$get"], 500>["error"];

export type Company = Got<Routes["companies"]>[number];
export type CompanyName = Pick<Company, "id" | "name" | "tickers">;
export type CompanyFilings = Got<OfCompany>;
export type Filing = Sheet["filings"][number];
export type FilingContents = Got<OfFiling>;
export type TableCell = Got<OfFiling["cells"]>[number];
export type Span = TableCell["span"];
export type Doubt = Got<Routes["review"]>["doubts"][number];
export type Hit = Got<Routes["search"]>["hits"][number];

export type Sheet = Got<OfCompany["series"]>;
export type SheetQuery = Query<OfCompany["series"]>;
export type Block = Sheet["blocks"][number];
export type Kind = Block["rows"][number]["kind"];
export type Cell = NonNullable<Block["rows"][number]["cells"][number]>;
export type Printed = Cell["sources"][number];
export type Citation = NonNullable<Cell["picked"]>;
export type Reconciliation = NonNullable<Block["gaps"][number]["sums"][number]>;
export type LoggedCorrection = Sheet["corrections"][number];
export type Edit = InferRequestType<OfCompany["corrections"]["$post"]>["json"];
export type ExportQuery = Query<Routes["export"]>;

export type Comparison = Got<Routes["compare"]>;
export type ComparisonQuery = Query<Routes["compare"]>;
export type RiskComparison = Got<Routes["compare"]["risk"]>;

export type FilingRisk = Got<OfFiling["risk"]>;
export type RiskQuery = Query<OfFiling["risk"]>;
export type RiskExplanation = NonNullable<FilingRisk["explanation"]>;
export type HeadingShare = RiskExplanation["attributions"][number];
export type FactorShare = HeadingShare["factors"][number];
export type RiskChange = Got<OfFiling["risk"]["changes"]>["changes"][number];

export type Models = Got<Routes["models"]>;
export type Forecast = NonNullable<Got<OfFiling["forecast"]>["forecast"]>;
export type Page = Got<Routes["pages"]>["pages"][number];

export type Job = Got<Routes["jobs"]>[number];
export type JobRequest = InferRequestType<Routes["jobs"]["$post"]>["json"];
export type JobOf<Name extends Job["kind"]> = Extract<Job, { kind: Name }>;
