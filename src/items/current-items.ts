import { currentItem, type ItemList } from "./forms.js";

export const RESULTS_TITLE = "Results of Operations and Financial Condition";
const RESULTS = "(?:disclosureof)?results?ofoperation";
const EXHIBITS = "financialstatement|exhibit";
const ACCOUNTANT = "changes?in(?:the)?(?:registrant|compan|certifying)";
const DISCLOSURE = "reg(?:ulation)?fd";

/** The Items of Form 8-K since 23 August 2004, then those before it. */
export const CURRENT: ItemList = {
  kind: "current",
  form: "8-K",
  specs: [
    currentItem("1.01", "Entry into a Material Definitive Agreement", "entry"),
    currentItem("1.02", "Termination of a Material Definitive Agreement"),
    currentItem("1.03", "Bankruptcy or Receivership"),
    currentItem("1.04", "Mine Safety - Reporting of Shutdowns and Patterns of Violations"),
    currentItem("1.05", "Material Cybersecurity Incidents"),
    currentItem("2.01", "Completion of Acquisition or Disposition of Assets"),
    currentItem("2.02", RESULTS_TITLE, RESULTS),
    currentItem(
      "2.03",
      "Creation of a Direct Financial Obligation or an Obligation under an Off-Balance Sheet Arrangement of a Registrant",
    ),
    currentItem(
      "2.04",
      "Triggering Events That Accelerate or Increase a Direct Financial Obligation or an Obligation under an Off-Balance Sheet Arrangement",
    ),
    currentItem("2.05", "Costs Associated with Exit or Disposal Activities", "costs?associated"),
    currentItem("2.06", "Material Impairments"),
    currentItem(
      "3.01",
      "Notice of Delisting or Failure to Satisfy a Continued Listing Rule or Standard; Transfer of Listing",
    ),
    currentItem("3.02", "Unregistered Sales of Equity Securities"),
    currentItem("3.03", "Material Modification to Rights of Security Holders"),
    currentItem("4.01", "Changes in Registrant's Certifying Accountant", ACCOUNTANT),
    currentItem(
      "4.02",
      "Non-Reliance on Previously Issued Financial Statements or a Related Audit Report or Completed Interim Review",
    ),
    currentItem("5.01", "Changes in Control of Registrant", "changes?incontrol"),
    currentItem(
      "5.02",
      "Departure of Directors or Certain Officers; Election of Directors; Appointment of Certain Officers; Compensatory Arrangements of Certain Officers",
      "departure|electionof|appointmentof|compensatory",
    ),
    currentItem(
      "5.03",
      "Amendments to Articles of Incorporation or Bylaws; Change in Fiscal Year",
      "amendments?to(?:articles|cert|bylaws)",
    ),
    currentItem("5.04", "Temporary Suspension of Trading Under Registrant's Employee Benefit Plans"),
    currentItem(
      "5.05",
      "Amendments to the Registrant's Code of Ethics, or Waiver of a Provision of the Code of Ethics",
      "amendments?to(?:the)?(?:registrant|code)",
    ),
    currentItem("5.06", "Change in Shell Company Status"),
    currentItem("5.07", "Submission of Matters to a Vote of Security Holders"),
    currentItem("5.08", "Shareholder Director Nominations", "shareholder"),
    currentItem("6.01", "ABS Informational and Computational Material"),
    currentItem("6.02", "Change of Servicer or Trustee"),
    currentItem("6.03", "Change in Credit Enhancement or Other External Support"),
    currentItem("6.04", "Failure to Make a Required Distribution"),
    currentItem("6.05", "Securities Act Updating Disclosure"),
    currentItem("6.06", "Static Pool"),
    currentItem("7.01", "Regulation FD Disclosure", DISCLOSURE),
    currentItem("8.01", "Other Events", "other"),
    currentItem("9.01", "Financial Statements and Exhibits", EXHIBITS),

    currentItem("1", "Changes in Control of Registrant", "changes?incontrol"),
    currentItem("2", "Acquisition or Disposition of Assets"),
    currentItem("3", "Bankruptcy or Receivership"),
    currentItem("4", "Changes in Registrant's Certifying Accountant", ACCOUNTANT),
    currentItem("5", "Other Events", "other"),
    currentItem("6", "Resignations of Registrant's Directors", "resignation"),
    currentItem("7", "Financial Statements, Pro Forma Financial Information and Exhibits", EXHIBITS),
    currentItem("8", "Change in Fiscal Year"),
    currentItem("9", "Regulation FD Disclosure", DISCLOSURE),
    currentItem("10", "Amendments to the Registrant's Code of Ethics", "amendments?to"),
    currentItem("11", "Temporary Suspension of Trading Under Registrant's Employee Benefit Plans"),
    currentItem("12", RESULTS_TITLE, RESULTS),
  ],
};
