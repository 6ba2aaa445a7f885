import { SCOPE, type Setup } from "./setup.js";
import { median, ms, type ResultRow, race, times } from "./timing.js";

const [FEW, MANY] = [5000, 50_000];
const LINES_A_DOCUMENT = 1000;

/** Saves the users' sentences as memories, and the assistants' once those run out. */
async function saveMemories(open: Setup["open"], path: string, { sentences }: Setup, count: number): Promise<void> {
  const memory = open(path);
  const texts = sentences.toSorted((a, b) => Number(b.role === "user") - Number(a.role === "user")).slice(0, count);
  for (let from = 0; from < count; from += LINES_A_DOCUMENT) {
    const lines = texts.slice(from, from + LINES_A_DOCUMENT).map(({ text }) => `- ${text}`);
    await memory.scope(SCOPE).addDocument({ source: `notes-${from}.md`, text: lines.join("\n"), as: "notes" });
  }
  await memory.close();
}

export async function recallRows(setup: Setup): Promise<ResultRow[]> {
  const { open, openOther: earlier, path, now, questions } = setup;
  const stores = {
    few: [open, FEW],
    many: [open, MANY],
    ...(earlier && { earlier: [earlier, FEW] as const }),
  } as const;
  const memories = [];
  const contenders: Record<string, (prompt: string) => unknown> = {};
  for (const [name, [opener, count]] of Object.entries(stores)) {
    await saveMemories(opener, path(name), setup, count);
    const memory = opener(path(name));
    memories.push(memory);
    contenders[name] = (prompt) => memory.scope(SCOPE).recall(prompt, { timeoutMs: 600_000 });
  }
  await race(now, questions, contenders);
  const taken = await race(now, [...questions, ...questions], contenders);
  await Promise.all(memories.map((memory) => memory.close()));
  const [few, many, before] = [taken.few, taken.many, taken.earlier].map((values = []) => median(values)) as [
    number,
    number,
    number,
  ];
  const rows: ResultRow[] = [
    ["`recall`, 50,000 memories", ms(many), `5,000: ${ms(few)}`, `${times(many / few)} the time`, "flat"],
  ];
  if (earlier)
    rows.unshift([
      "`recall`, 5,000 memories",
      ms(few),
      `the other build: ${ms(before)}`,
      `${times(few / before)} the time`,
      "at most 1.5x",
    ]);
  return rows;
}
