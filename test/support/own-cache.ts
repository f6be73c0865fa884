import { beforeEach } from "vitest";
import { emptyFolder } from "./folders.js";

beforeEach(() => {
  process.env.TENKAY_CACHE = emptyFolder();
});
