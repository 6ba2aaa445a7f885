import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { afterAll, expect, test } from "vitest";
import { buildLibrary } from "../stores/library.js";
import { scratchPath } from "../stores/support.js";

const SCRIPT = fileURLToPath(new URL("huge.mjs", import.meta.url));
const library = await buildLibrary();
afterAll(library.remove);

test.each([
  ["Han", 0x4e00, 20_000],
  ["Hangul", 0xac00, 11_000],
])("a message of 4 million %s characters is stored, recalled and forgotten in a 512 MB heap", async (_, ...script) => {
  const args = ["--max-old-space-size=512", SCRIPT, library.folder, scratchPath(), ...script.map(String)];
  const { stdout } = await promisify(execFile)(process.execPath, args);
  expect(JSON.parse(stdout)).toEqual({ stored: 1, recalled: true, forgotten: 1 });
});
