// What yields a fact, and what extraction costs. --only=yields leaves out the timings, and --misses prints what went wrong.
import model from "wink-eng-lite-web-model";
import winkNLP from "wink-nlp";
import { extractFacts, type Role } from "../../src/adapters/extractors.js";
import { runExtractors } from "../../src/extractors/facts.js";
import { RUNS, repeated } from "../../test/facts/runs.js";
import { conversationsOf, rowsOf, turnsOf } from "../support/data.js";
import { folder, hasFlag, optionOf } from "../support/options.js";
import { markdownTable } from "../support/table.js";

const TARGETS = {
  preferences: "at least 0.92",
  personas: "at least 0.92",
  asides: "at least 0.92",
  "advice-requests": "at most 0.10",
  "task-prompts": "at most 0.06",
  answers: "at most 0.02",
};
/** The rows that the classifier was not trained on, where it was trained on some. */
const UNSEEN: Record<string, (row: number) => boolean> = {
  personas: (row) => row % 2 === 1,
  "task-prompts": (row) => row < 160,
};
const CHATS = { longmemeval: "LongMemEval", realtalk: "REALTALK" };
const TIMED_TURNS = 2000;

const table = (header: string[], rows: (string | number)[][]) =>
  console.log(`${markdownTable([header, ...rows.map((row) => row.map(String))])}\n`);

function yields(): void {
  const all = rowsOf<{ set: string; role: Role; text: string; durable: boolean }>(folder, "extraction.jsonl");
  const rows = Object.entries(TARGETS).map(([name, target]) => {
    const set = all.filter((row) => row.set === name).filter((_, row) => UNSEEN[name]?.(row) ?? true);
    const yielding = set.filter(({ text, role }) => extractFacts(text, { role }).length > 0);
    if (hasFlag("misses"))
      for (const row of set) if (yielding.includes(row) !== row.durable) console.log(name, row.text);
    return [name, set.length, (yielding.length / set.length).toFixed(3), target];
  });
  table(["Set", "Rows", "Share that yields a fact", "Target"], rows);
}

/** The least processor time of a few runs, in milliseconds. */
function cost(runs: number, work: () => void): number {
  const times = Array.from({ length: runs }, () => {
    const before = process.cpuUsage();
    work();
    return process.cpuUsage(before).user / 1000;
  });
  return Math.min(...times);
}

const extract = (text: string, role = "user") =>
  runExtractors(text, { role: role as Role, at: new Date(0), timeZone: "UTC" }, { onError: console.error });

function speed(): void {
  const nlp = winkNLP(model, ["sbd", "pos"]);
  const rows = Object.entries(CHATS).map(([set, name]) => {
    const turns = [];
    for (const conversation of conversationsOf(folder, set)) {
      if (turns.push(...turnsOf(conversation)) >= TIMED_TURNS) break;
    }
    const timed = turns.slice(0, TIMED_TURNS);
    const ours = cost(5, () => timed.map(({ text, role }) => extract(text, role)));
    const tagging = cost(5, () => timed.map(({ text }) => nlp.readDoc(text).tokens().out(nlp.its.pos)));
    return [name, (ours / timed.length).toFixed(2), (ours / tagging).toFixed(1)];
  });
  table(["Messages of", "Milliseconds a message", "Times wink-nlp tagging every word"], rows);
}

function longMessages(): void {
  const slowest = (chars: number) => Math.max(...RUNS.map((unit) => cost(1, () => extract(repeated(unit, chars)))));
  const rows = [250_000, 1_000_000].map((chars) => [chars.toLocaleString("en"), Math.round(slowest(chars))]);
  table(["Characters in one message", `Milliseconds for the slowest of ${RUNS.length} repeated patterns`], rows);
}

yields();
if (optionOf("only") !== "yields") {
  speed();
  longMessages();
}
