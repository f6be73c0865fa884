import { expect, test } from "vitest";
import type { Settings } from "./settings.js";
import { forClient } from "./wording.js";

const settings = { workspace: "/srv/my filings", forecasters: [], classifiers: [] } as unknown as Settings;

test.each([
  ["no company X; `tenkay add` adds one, and `tenkay list` shows those it has", "no company X; add its filings first"],
  ["no page 3; `tenkay classify queue` shows those it has", "no page 3; load the list again to see what there is"],
  ["add them again with --company", "add them again, and say whose they are"],
  ["give a real email address with --contact", "give a real email address"],
  ["choose with --months: 3, 6", "choose with `months`: 3, 6"],
  ["/srv/my filings/tenkay.db is bad; choose with --workspace", "tenkay.db is bad; choose with --workspace"],
])("a client is told no path, and no option but the server's own: %s", (message, told) => {
  expect(forClient(message, settings)).toBe(told);
});
