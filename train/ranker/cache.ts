import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { deserialize, serialize } from "node:v8";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const CACHE = join(ROOT, ".cache/train/ranker");

/** Changes when any source file in these folders does. */
export function fingerprintOf(folders: readonly string[]): string {
  const hash = createHash("md5");
  for (const folder of folders) {
    const files = readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" }).sort();
    for (const file of files) {
      if (/\.(?:ts|txt)$/.test(file)) hash.update(readFileSync(join(ROOT, folder, file)));
    }
  }
  return hash.digest("hex");
}

/** Where what is computed for this key is kept. What was kept under the name for another key is removed. */
export function cacheFile(name: string, key: string): string {
  const file = `${name}.${createHash("md5").update(key).digest("hex")}`;
  mkdirSync(CACHE, { recursive: true });
  for (const old of readdirSync(CACHE))
    if (old.startsWith(`${name}.`) && !old.startsWith(file)) rmSync(join(CACHE, old));
  return join(CACHE, file);
}

/** The value that was computed for this key, or a new one in its place. */
export async function cached<Value>(name: string, key: string, compute: () => Promise<Value>): Promise<Value> {
  const file = cacheFile(name, key);
  if (existsSync(file)) return deserialize(readFileSync(file));
  const value = await compute();
  writeFileSync(file, serialize(value));
  return value;
}
