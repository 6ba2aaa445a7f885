import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { entries } from "./entries.js";

/** Lets tests and examples import the source under its published names. */
export const alias = Object.entries(entries).map(([name, path]) => ({
  find: new RegExp(name === "index" ? "^recallkit$" : `^recallkit/${name}$`),
  replacement: fileURLToPath(new URL(path, import.meta.url)),
}));

export default defineConfig({
  resolve: { alias },
  test: {
    include: ["test/**/*.test.ts", "examples/**/*.test.ts"],
    // These have their own scripts, because they install or start something heavy or run for minutes.
    exclude: ["**/node_modules/**", "test/{compat,coding,faults,hosts,model,openclaw,package,servers}/**"],
    maxWorkers: "100%",
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
