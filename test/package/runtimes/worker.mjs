// The core, the handler and the client in one worker. `workerd test` fails if `test` throws.
import { createMemory, inMemoryStore } from "recallkit";
import { createHandler, remoteScope } from "recallkit/http";

// Made outside a request, where a worker may use neither timers nor randomness.
const memory = createMemory({ store: inMemoryStore(), background: false, retention: { messageDays: 30 } });
const handler = createHandler(memory, { allowedHosts: ["memory.example"] });
const clientOf = (scope) =>
  remoteScope({ url: "https://memory.example", scope, fetch: (url, init) => handler(new Request(url, init)) });
const remote = clientOf("bo");

function expect(holds, what) {
  if (!holds) throw new Error(JSON.stringify(what));
}

export default {
  async test() {
    for (const scope of [memory.scope("ana"), remote]) {
      await scope.observe({ threadId: "monday", messages: [{ role: "user", text: "I'm allergic to walnuts." }] });
      const { items, receipt } = await scope.recall("Am I allergic to anything?", { timeoutMs: 60_000 });
      expect(
        items.some(({ kind, text }) => kind === "memory" && text.includes("walnuts")),
        receipt,
      );
      expect(receipt.faults.length === 0, receipt);
    }
    const copied = await clientOf("cy").import(remote.export());
    expect(copied.imported > 0 && copied.problems.length === 0, copied);
    const forgotten = await remote.forget({ all: true });
    expect(forgotten.forgotten === 2, forgotten);
    const flushed = await memory.flush();
    expect(flushed.pending === 0, flushed);
  },
};
