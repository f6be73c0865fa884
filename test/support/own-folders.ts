import { join } from "node:path";
import { beforeEach } from "vitest";
import { emptyFolder } from "./folders.js";

beforeEach(() => {
  process.env.TENKAY_DATABASE = "";
  process.env.TENKAY_CACHE = emptyFolder();
  process.env.TENKAY_WORKSPACE = join(emptyFolder(), "workspace");
});
