import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["src/**/*.test.ts", "web/**/*.test.ts", "test/**/*.test.ts"],
    globalSetup: "test/support/announce-corpus.ts",
    setupFiles: ["test/support/seed.ts", "test/support/own-folders.ts"],
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // The default leaves one core idle, which is half of a small machine.
    maxWorkers: "100%",
  },
});
