// How often the write path's cleaning changes real conversations and coding logs, and what it costs.
// `--list` prints each change.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { parseJson } from "../../src/core/json.js";
import { answeredSecrets, asksForSecret } from "../../src/extractors/text/secrets/answers.js";
import { redactSecrets } from "../../src/extractors/text/secrets.js";
import { stripWrappers } from "../../src/extractors/text/wrappers.js";
import { conversationsOf, turnsOf } from "../support/data.js";

const [folder = "", ...options] = process.argv.slice(2);
const list = (lines: unknown) => options.includes("--list") && console.error(lines);

const turns = new Set<string>();
const answers = new Set<string>();
for (const set of ["locomo", "realtalk", "longmemeval"]) {
  for (const conversation of conversationsOf(folder, set)) {
    let before = "";
    for (const { text } of turnsOf(conversation)) {
      turns.add(text.trim());
      if (answeredSecrets(text).length > 0 && asksForSecret(before)) answers.add(text);
      before = text;
    }
  }
}

/** Every string of several words in the logs: prompts, replies, commands, code and the tools' output. */
const logged = new Set<string>();
function collect(value: unknown): void {
  if (typeof value === "string" && value.includes(" ")) logged.add(value.trim());
  else if (typeof value === "object" && value !== null) Object.values(value).forEach(collect);
}
for (const file of readdirSync(join(folder, "coding"), { recursive: true, encoding: "utf8" }).sort()) {
  if (!file.endsWith(".gz")) continue;
  const text = gunzipSync(readFileSync(join(folder, "coding", file))).toString();
  collect((file.endsWith(".json.gz") ? [text] : text.split("\n")).map(parseJson));
}

console.log(
  "| Step | Distinct texts | Million characters | Texts changed | Distinct lines changed | CPU ms per million characters |",
);
console.log("| --- | --- | --- | --- | --- | --- |");
for (const [step, clean, texts] of [
  ["Redacting conversations", redactSecrets, [...turns]],
  ["Redacting coding logs", redactSecrets, [...logged]],
  ["Stripping wrappers from conversations", stripWrappers, [...turns]],
] as const) {
  const millions = texts.reduce((sum, { length }) => sum + length, 0) / 1e6;
  const start = process.cpuUsage();
  const changed = texts.filter((text) => clean(text) !== text);
  const cost = process.cpuUsage(start).user / 1000 / millions;
  const lines = new Set(
    changed.flatMap((text) => {
      const kept = new Set(clean(text).split("\n"));
      return text.split("\n").flatMap((line) => (kept.has(line) ? [] : line.trim().slice(0, 300)));
    }),
  );
  console.log(
    `| ${[step, texts.length, millions.toFixed(0), changed.length, lines.size, cost.toFixed(0)].join(" | ")} |`,
  );
  list([...lines]);
}
console.log(`\nTurns taken for the answer to a request for a secret: ${answers.size}`);
list([...answers]);
