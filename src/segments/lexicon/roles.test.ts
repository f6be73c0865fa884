import { expect, test } from "vitest";
import { splitLabel } from "./metrics.js";
import { roleOf } from "./roles.js";

const LABELS = {
  name: [
    "Fixed Income",
    "Real Assets",
    "Third-party seller services",
    "Corporate Banking",
    "Growth Portfolio",
    "Asset Management",
    "Cloud revenue",
    "U.S.",
  ],
  headline: ["Net sales", "Total operating income (loss)", "Adjusted EBITDA", "Revenues by region"],
  total: [
    "Total",
    "Consolidated",
    "Total reportable segments",
    "Zorvex Consolidated",
    "Total business segment operating income",
  ],
  reconciling: ["Corporate", "Corporate & other", "Intersegment eliminations", "Unallocated costs"],
  caption: ["Segment Information", "Geographic areas", "Qtr 3", "Fourth", "Overview", "Statements of Income"],
  basis: [
    "Non-GAAP",
    "Successor",
    "Non-Guarantors",
    "Price/Mix",
    "Organic daily sales",
    "Transferred over time",
    "Fixed-price",
    "Third-party sales",
  ],
  "line-item": [
    "Cost of sales",
    "Provision for loan losses",
    "Interest expense, net",
    "Deferred revenue",
    "Inventories",
    "Total segment ATOI",
    "Net premiums earned",
    "Net investment income",
    "Other non-operating income, net",
    "Pension ongoing income",
  ],
};

test.each(Object.entries(LABELS))("labels whose role is %s", (role, labels) => {
  expect(labels.filter((label) => roleOf(label, splitLabel(label).name) !== role)).toEqual([]);
});

test.each([
  ["Cloud gross profit", "Cloud", "gross profit"],
  ["Net sales - Coatings", "Coatings", "Net sales"],
  ["Revenue from Hardware", "Hardware", "Revenue"],
  ["Outlets net sales by category", "Outlets", "net sales"],
  ["Revenues from external customers", "Revenues from external customers", null],
  ["Cost of sales", "Cost of sales", null],
])("%s names %s", (label, name, metric) => {
  expect(splitLabel(label)).toEqual({ name, metric });
});
