import { createRequire } from "node:module";
import { tuneForShortLife } from "./tuning.js";

// Importing one of Node's modules loads all that it could need, where requiring it loads the module alone.
const load = createRequire(import.meta.url);
const { mkdirSync, readFileSync, renameSync, statSync, writeFileSync }: typeof import("node:fs") = load("node:fs");
const { homedir }: typeof import("node:os") = load("node:os");
const { dirname, join }: typeof import("node:path") = load("node:path");
const { fileURLToPath }: typeof import("node:url") = load("node:url");
const { Script }: typeof import("node:vm") = load("node:vm");

type Bundle = typeof import("./hook.js");

/** The cache starts with its stamp and a line that names the kinds of call whose code it holds. */
function readCache(path: string, stamp: string): { kinds: string[]; cachedData?: Buffer } {
  try {
    const bytes = readFileSync(path);
    const start = Buffer.byteLength(stamp);
    if (bytes.toString("utf8", 0, start) !== stamp) return { kinds: [] };
    const end = bytes.indexOf("\n", start);
    return { kinds: bytes.toString("utf8", start, end).split(" "), cachedData: bytes.subarray(end + 1) };
  } catch {
    return { kinds: [] };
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

export const isHookCall = (args: string[]): boolean =>
  args[0] === "hook" && !args.includes("--help") && !args.includes("-h");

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
    const stamp = `${path} ${ctimeMs} ${size}\n`;
    const { kinds, cachedData } = readCache(cachePath, stamp);
    const source = `(function (module, require, __filename) {${readFileSync(path, "latin1")}\n})`;
    const expectLongWork = tuneForShortLife();
    const script = new Script(source, { filename: path, cachedData });
    const module = { exports: {} as Bundle };
    script.runInThisContext()(module, load, path);
    const kind = await module.exports.runHook(args, expectLongWork);
    const held = script.cachedDataRejected ? [] : kinds;
    // Only what has run is compiled, so the cache grows with each kind of call that a person waits for.
    if (kind && !held.includes(kind)) {
      const head = Buffer.from(`${stamp}${[...held, kind].join(" ")}\n`);
      writeCache(cachePath, Buffer.concat([head, script.createCachedData()]));
    }
  } catch (error) {
    process.stderr.write(`recallkit: the hook could not start. Reinstall recallkit (${error})\n`);
  }
  process.exit(0);
}
