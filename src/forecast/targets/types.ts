import type { IsoDate } from "../../document/types.js";

export interface Target {
  /** Known on the filing date. */
  previous: number;
  target: number;
  /** The day on which `target` became known. */
  targetEnd: IsoDate;
}

export type TargetGap =
  | "no prices"
  | "too few days"
  | "gap in the prices"
  | "prices do not move"
  | "no fundamentals"
  | "no fiscal year"
  | "figures missing"
  | "figures came after the filing"
  | "too few years"
  | "no market value"
  | "no next year"
  | "target not known yet";

/** Why there is no target. */
export interface NoTarget {
  reason: TargetGap;
}

/** At the year's end, or for the year. Amounts and `shares` are in one scale, such as millions. */
export interface Figures {
  assets?: number;
  liabilities?: number;
  equity?: number;
  netIncome?: number;
  preferredDividends?: number;
  shares?: number;
  /** Of one share, as traded. */
  price?: number;
  marketValue?: number;
  tier1Capital?: number;
  riskWeightedAssets?: number;
  /** 0.12 for 12%. */
  tier1Ratio?: number;
}

export interface FiscalYear {
  end: IsoDate;
  /** When its figures became public. Null if the source does not say. */
  filed: IsoDate | null;
  figures: Figures;
}
