// How often the write path's cleaning changes real conversations, and what it costs. `--list` prints each change.
import { redactSecrets } from "../../src/extractors/text/secrets.js";
import { stripWrappers } from "../../src/extractors/text/wrappers.js";
import { conversationsOf, turnsOf } from "../support/data.js";

const [folder = "", ...options] = process.argv.slice(2);
const turns = new Set<string>();
for (const set of ["locomo", "realtalk", "longmemeval"]) {
  for (const conversation of conversationsOf(folder, set)) {
    for (const { text } of turnsOf(conversation)) turns.add(text.trim());
  }
}
const texts = [...turns];
const millions = texts.reduce((sum, { length }) => sum + length, 0) / 1e6;

console.log(`${texts.length} distinct turns, ${millions.toFixed(0)} million characters\n`);
console.log("| Step | Turns changed | CPU ms per million characters |\n| --- | --- | --- |");
for (const [step, clean] of Object.entries({ Redaction: redactSecrets, "Stripping wrappers": stripWrappers })) {
  const start = process.cpuUsage();
  const changed = texts.filter((text) => clean(text) !== text);
  console.log(`| ${step} | ${changed.length} | ${(process.cpuUsage(start).user / 1000 / millions).toFixed(0)} |`);
  for (const text of options.includes("--list") ? changed : []) {
    const kept = new Set(clean(text).split("\n"));
    console.error(text.split("\n").filter((line) => !kept.has(line)));
  }
}
