import model from "wink-eng-lite-web-model";
import winkNLP from "wink-nlp";
import type { Memory } from "../../../src/index.js";
import type { Turn } from "../../support/data.js";
import { bareFts } from "./bare.js";
import { fill, MEDIUM, SCOPE, type Setup } from "./setup.js";
import { chunks, ms, type ResultRow, race, sum, times } from "./timing.js";

const THREAD_MESSAGES = 40;
/** The share of each workload that only warms the compiler up. */
const WARM_UP = 0.25;

/** Gives every message a new id, and starts a new thread now and then. */
function observer(memory: Memory): (turns: Turn[]) => Promise<unknown> {
  const scope = memory.scope(SCOPE);
  let count = 0;
  return (turns) =>
    scope.observe({
      threadId: `new-${Math.floor(count / THREAD_MESSAGES)}`,
      messages: turns.map(({ role, speaker, text }) => ({ id: count++, role, speaker, text })),
    });
}

export async function observeRows(setup: Setup): Promise<ResultRow[]> {
  const { open, openOther, path, now, sentences, chat, assistantChat } = setup;
  if (openOther) await fill({ ...setup, open: openOther }, "other", sentences.slice(0, MEDIUM));
  const other = openOther?.(path("other"));
  const nlp = winkNLP(model, ["sbd", "pos"]);
  const fts = bareFts(path("bare-insert"));
  fts.insert(sentences.slice(0, MEDIUM));
  const memories = [open(path("medium")), open(path("large"))] as const;
  const contenders = {
    medium: observer(memories[0]),
    large: observer(memories[1]),
    ...(other && { other: observer(other) }),
    bare(turns: Turn[]) {
      for (const { text } of turns) nlp.readDoc(text).tokens().out(nlp.its.pos);
      fts.insert(turns);
    },
  };

  const half = chat.length >> 1;
  const workloads: [string, Turn[][]][] = [
    ["chat with an assistant, 2 messages a call", chunks(assistantChat, 2)],
    ["chat between people, 20 messages a call", chunks(chat.slice(0, half), 20)],
    ["chat between people, 1 message a call", chunks(chat.slice(half), 1)],
  ];
  const rows: ResultRow[] = [];
  const totals = { medium: 0, large: 0, messages: 0 };
  for (const [name, calls] of workloads) {
    await race(now, calls.splice(0, calls.length * WARM_UP), contenders);
    const taken = await race(now, calls, contenders);
    const messages = calls.flat().length;
    const [ours, bare] = [sum(taken.medium) / messages, sum(taken.bare) / messages];
    const comparedWith = `wink-nlp tags and a bare FTS5 insert: ${ms(bare)}`;
    rows.push([`\`observe\`, ${name}`, ms(ours), comparedWith, `${times(ours / bare)} the time`, "at most 3x"]);
    if (other) {
      const before = sum(taken.other) / messages;
      const ratio = `${times(ours / before)} the time`;
      rows.push([`\`observe\`, ${name}`, ms(ours), `the other build: ${ms(before)}`, ratio, "at most 1.5x"]);
    }
    totals.medium += sum(taken.medium);
    totals.large += sum(taken.large);
    totals.messages += messages;
  }
  fts.close();
  await Promise.all([...memories, other].map((memory) => memory?.close()));
  const [medium, large] = [totals.medium / totals.messages, totals.large / totals.messages];
  const measure = "`observe`, all of those into 100,000 sentences";
  return [...rows, [measure, ms(large), `into 10,000: ${ms(medium)}`, `${times(large / medium)} the time`, "flat"]];
}
