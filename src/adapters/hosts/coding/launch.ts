import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";

type Bundle = typeof import("./hook.js");

function readCache(path: string, stamp: Buffer): Buffer | undefined {
  try {
    const bytes = readFileSync(path);
    return bytes.subarray(0, stamp.length).equals(stamp) ? bytes.subarray(stamp.length) : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(path: string, bytes: Buffer): void {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(`${path}.${process.pid}`, bytes, { mode: 0o600, flush: true });
    renameSync(`${path}.${process.pid}`, path);
  } catch {
    // Without a cache the next hook is only slower.
  }
}

/**
 * Runs a hook and ends the process with 0. A host starts one for every prompt and tool call, so the hook is built as
 * a single file, and V8's compiled code for it is cached. Node 20 has no cache of its own.
 */
export async function launchHook(args: string[]): Promise<never> {
  try {
    const path = fileURLToPath(new URL("hook.cjs", import.meta.url));
    const cachePath = join(homedir(), ".recallkit", "cache", `hook-${process.version}-${process.arch}`);
    // V8 itself checks no more than the length of the source.
    const { ctimeMs, size } = statSync(path);
    const stamp = Buffer.from(`${path} ${ctimeMs} ${size}\n`);
    const cachedData = readCache(cachePath, stamp);
    const source = `(function (module, require, __filename) {${readFileSync(path, "utf8")}\n})`;
    const script = new Script(source, { filename: path, cachedData });
    const module = { exports: {} as Bundle };
    script.runInThisContext()(module, createRequire(path), path);
    const recalled = await module.exports.runHook(args);
    // Only what has run is compiled, so the cache is made after the call that must be quickest.
    if (recalled && (!cachedData || script.cachedDataRejected)) {
      writeCache(cachePath, Buffer.concat([stamp, script.createCachedData()]));
    }
  } catch (error) {
    process.stderr.write(`recallkit: the hook could not start. Reinstall recallkit (${error})\n`);
  }
  process.exit(0);
}
