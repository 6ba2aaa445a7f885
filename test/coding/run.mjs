import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pack, root, run } from "../support/pack.mjs";

const cwd = join(root, "test/coding");
const installed = mkdtempSync(join(tmpdir(), "recallkit-coding-"));
try {
  run("tar", ["-xzf", pack(), "--strip-components=1"], { cwd: installed });
  symlinkSync(join(root, "node_modules"), join(installed, "node_modules"));
  run("npm", ["ci", "--no-audit", "--no-fund"], { cwd });
  const env = { RECALLKIT_COMMAND: join(installed, "dist/cli.cjs") };
  run("node", ["--test", "--test-reporter=spec", ...process.argv.slice(2), "agents.test.mjs"], { cwd, env });
} finally {
  rmSync(installed, { recursive: true, force: true });
}
