// Stores, recalls and forgets one message at the size limit, and prints what each call gave.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [library, path, first, size] = process.argv.slice(2);
const load = (file) => import(pathToFileURL(join(library, file)).href);
const [{ createMemory }, { sqliteStore }] = await Promise.all([load("index.js"), load("sqlite.js")]);

const END = "\nThe Zorvex clinic opens at nine.";
let seed = 1;
const codes = Uint16Array.from({ length: 4_000_000 - END.length }, () => {
  seed = (Math.imul(seed, 1103515245) + 12345) >>> 0;
  return Number(first) + ((seed >>> 8) % Number(size));
});
const text = Buffer.from(codes.buffer).toString("utf16le") + END;

const memory = createMemory({ store: sqliteStore(path), background: false });
const ana = memory.scope("ana");
const { stored } = await ana.observe({ threadId: "t", messages: [{ role: "user", text }] });
const recalled = (await ana.recall("When does the Zorvex clinic open?", { timeoutMs: 200_000 })).text.includes("nine");
const { byKind } = await ana.forget({ threadId: "t" });
console.log(JSON.stringify({ stored, recalled, forgotten: byKind.message }));
await memory.close();
