// Runs before the tests. Only a root user's Debian machine, such as a container, is changed.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { findChromium, NO_CHROMIUM } from "./chromium.js";
import { findPostgres, NO_POSTGRES } from "./postgres.js";

const missing = [
  { name: "chromium", found: findChromium(), tests: "the web app's tests", remedy: NO_CHROMIUM },
  { name: "postgresql", found: findPostgres(), tests: "the tests on PostgreSQL", remedy: NO_POSTGRES },
].filter(({ found }) => !found);

for (const { name, tests, remedy } of missing) {
  if (process.getuid?.() === 0 && existsSync("/etc/debian_version")) {
    console.warn(`Installing ${name} for ${tests}.`);
    execSync(`apt-get update -qq && apt-get install -y -qq --no-install-recommends ${name}`, {
      stdio: ["ignore", "ignore", "inherit"],
      env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
    });
  } else console.warn(`*** SKIPPED: ${tests}. ${remedy} ***`);
}
