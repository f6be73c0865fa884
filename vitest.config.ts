import { defineConfig } from "vitest/config";
import { findPostgres } from "./scripts/postgres.js";

const ON_POSTGRES_ONLY = "test/postgres.test.ts";
const shared = {
  setupFiles: ["test/support/seed.ts", "test/support/own-folders.ts"],
  testTimeout: 180_000,
  hookTimeout: 180_000,
};
const all = {
  ...shared,
  name: "all",
  include: ["src/**/*.test.ts", "web/**/*.test.ts", "test/**/*.test.ts"],
  exclude: [ON_POSTGRES_ONLY],
};
/** The workspace's tests once more, with its other database. */
const postgres = {
  ...shared,
  name: "postgres",
  include: ["src/workspace/**/*.test.ts", ON_POSTGRES_ONLY],
  globalSetup: "test/support/postgres.ts",
};

export default defineConfig({
  test: {
    projects: (findPostgres() || process.env.CI ? [all, postgres] : [all]).map((test) => ({ test })),
    globalSetup: "test/support/announce-corpus.ts",
    // The default leaves one core idle, which is half of a small machine.
    maxWorkers: "100%",
  },
});
