import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { alias } from "../../vitest.config.js";

export default defineConfig({
  root: fileURLToPath(new URL("../..", import.meta.url)),
  // Only the shared helpers import "recallkit". The tests load each version from its own project.
  resolve: { alias },
  test: {
    include: ["test/compat/*.test.ts"],
    globalSetup: "test/compat/setup.mjs",
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
});
