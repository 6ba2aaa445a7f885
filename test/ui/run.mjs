import { delimiter, join } from "node:path";
import { node24, pack, root, run } from "../support/pack.mjs";

const cwd = join(root, "test/ui");
const tarball = pack();
// Node 24 has SQLite built in, so no addon is compiled.
const env = { PATH: [node24(), process.env.PATH].join(delimiter) };
run("npm", ["ci", "--no-audit", "--no-fund"], { cwd, env });
run("npm", ["install", "--no-save", "--ignore-scripts", "--no-audit", "--no-fund", tarball], { cwd, env });
run("node", ["--test", "--test-reporter=spec", "--test-concurrency=1", "page.test.mjs", "mounted.test.mjs"], {
  cwd,
  env,
});
