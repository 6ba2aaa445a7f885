import { delimiter, join } from "node:path";
import { node24, pack, root, run } from "../support/pack.mjs";

const cwd = join(root, "test/hosts");
const tarball = pack();
// Version 7 of the AI SDK, Mastra and the Agents SDK do not support Node 20.
const env = { PATH: [node24(), process.env.PATH].join(delimiter) };
run("npm", ["ci", "--no-audit", "--no-fund"], { cwd, env });
run("npm", ["install", "--no-save", "--ignore-scripts", "--no-audit", "--no-fund", tarball], { cwd, env });
if (!process.env.RECALLKIT_QUICK_BUILD) {
  const flags = "--noEmit --strict --skipLibCheck --target es2022 --module nodenext".split(" ");
  run("npx", ["tsc", ...flags, join(cwd, "types.ts"), join(cwd, "framework-types.ts")]);
}
run("node", ["--test", "--test-reporter=spec", "ai-sdk.test.mjs", "frameworks.test.mjs", "mcp.test.mjs"], { cwd, env });
