import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { alias } from "../../vitest.config.js";

export default defineConfig({
  root: fileURLToPath(new URL("../..", import.meta.url)),
  resolve: { alias },
  test: { include: ["test/faults/*.test.ts"], reporters: "verbose", testTimeout: 2_400_000, hookTimeout: 120_000 },
});
