// Factors to add to real filings. None of their sentences is among those that the scorer was fitted on.
import type { RiskFactor } from "../../src/index.js";

const factor = (title: string, text: string): RiskFactor => ({ title, text, span: [0, 0] });

export const DISTRESS: Record<string, RiskFactor> = {
  "going concern": factor(
    "Our losses and near-term debt maturities raise substantial doubt about our ability to continue as a going concern.",
    "Our auditors' report on this year's statements includes a paragraph to that effect. If we cannot raise new capital, we may have to wind down.",
  ),
  default: factor(
    "We are in default under our secured credit facility.",
    "We did not meet its interest coverage test in the fourth quarter, and our lenders have declined to waive the breach. They may call the loans at any time.",
  ),
  "missed payment": factor(
    "Risks from our unpaid bonds could harm stockholders.",
    "In February we skipped the coupon on our 2029 bonds. The cure period has lapsed, and the trustee has demanded the full principal, which we are unable to pay.",
  ),
  "auditor's paragraph": factor(
    "Our losses could end our business.",
    "The report of our independent registered public accounting firm for fiscal 2024 contains a going concern explanatory paragraph. If we cannot raise capital we may have to cease operations.",
  ),
  forbearance: factor(
    "Our lenders may not keep waiting.",
    "Since we broke our leverage covenant in May, we have depended on a forbearance agreement, which runs out this spring.",
  ),
};

/** Distress that is someone else's, or only defined. */
export const LOOKALIKES: RiskFactor[] = [
  "Some of our borrowers are in default, and we have foreclosed on their collateral.",
  "Several of our customers have filed for bankruptcy, and others are in default on their obligations to us.",
  "Events of default include non-payment of principal, breach of covenants, insolvency and bankruptcy.",
  "One of our suppliers has disclosed that there is substantial doubt about its ability to continue as a going concern.",
].map((sentence) => factor(sentence, ""));

export const GENERIC: RiskFactor[] = [
  factor(
    "A weak economy could lower demand for what we sell.",
    "In a recession, customers may put off purchases, and our revenue and margins could suffer.",
  ),
  factor(
    "Our success depends on our senior managers.",
    "If any of them were to leave, we might not find a replacement quickly, which could harm our business.",
  ),
  factor(
    "Hackers could break into our systems.",
    "A breach could expose confidential data, interrupt our operations and lead to lawsuits and fines.",
  ),
  factor(
    "New laws could raise our costs.",
    "We are subject to many laws and regulations, and any failure to follow them could result in penalties.",
  ),
  factor(
    "Our debt agreements restrict what we can do.",
    "If we broke their covenants, we could be in default, and our lenders could demand repayment, which might threaten our ability to continue as a going concern.",
  ),
];
