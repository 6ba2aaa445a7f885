// Turns that people typed to each other: whether the second of two yields a memory.
import { createMemory, inMemoryStore } from "../../src/index.js";
import { rowsOf } from "../support/data.js";
import { folder } from "../support/options.js";
import { Tally } from "../support/tally.js";

const memory = createMemory({ store: inMemoryStore(), background: false });
const tally = new Tally();

for (const [index, row] of rowsOf<{ previous: string; text: string; fact: string }>(folder, "turns.jsonl").entries()) {
  const messages = [
    { id: "first", role: "user", speaker: "A", text: row.previous },
    { id: "second", role: "user", speaker: "B", text: row.text },
  ];
  const { memories } = await memory.scope(`row-${index}`).observe({ threadId: "chat", messages });
  const yields = memories.some(({ speaker }) => speaker === "B");
  tally.add("Share that yields a memory", row.fact ? "With a fact" : "Without", yields);
}
console.log(tally.table("Human turns"));
