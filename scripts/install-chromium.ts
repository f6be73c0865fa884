// Runs before the tests. Only a root user's Debian machine, such as a container, is changed.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { findChromium, NO_CHROMIUM } from "./chromium.js";

if (!findChromium()) {
  if (process.getuid?.() === 0 && existsSync("/etc/debian_version")) {
    console.warn("Installing Chromium for the web app's tests.");
    execSync("apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium", {
      stdio: ["ignore", "ignore", "inherit"],
    });
  } else console.warn(`*** SKIPPED: the web app's tests. ${NO_CHROMIUM} ***`);
}
