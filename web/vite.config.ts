import { fileURLToPath } from "node:url";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  root: fileURLToPath(new URL(".", import.meta.url)),
  plugins: [react()],
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    // The app is read from loopback, so a large script costs little.
    chunkSizeWarningLimit: 1000,
    license: { fileName: "licences.md" },
  },
});
