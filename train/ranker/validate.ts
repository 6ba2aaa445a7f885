// Measures weights through the public API, on scopes that they were not fitted on.
import { holdsAnswer } from "../../bench/support/data.js";
import type { Tally } from "../../bench/support/tally.js";
import { type Library, nowOf } from "./library.js";
import type { LabelledScope } from "./scopes.js";

const timeoutMs = 600_000;
/** As in the retrieval benchmark. */
const BLOCK = { maxTokens: 1500, maxItems: 50 };

export async function measure(
  library: Library,
  labelled: LabelledScope,
  unseenPrompts: string[],
  column: string,
  tally: Tally,
) {
  const { set, sessions, asks } = labelled;
  const scope = await library.open(labelled);
  const turns = sessions.flatMap((session) => session.turns);
  for (const ask of asks) {
    const { text, wants, wanted, answer } = ask;
    const options = { now: nowOf(labelled, ask), timeoutMs };
    if (wants && wanted) {
      const hits = await scope.search(text, { ...options, limit: 10, kinds: ["message"] });
      tally.add(column, `${set}: recall@10`, hits.filter(wants).length / wanted);
      const evidence = set === "locomo" ? turns.filter(({ id, text }) => wants({ messageId: id, text })) : [];
      if (answer === undefined || !holdsAnswer(evidence.map((turn) => turn.text).join("\n"), answer)) continue;
      tally.add(
        column,
        `${set}: answer in the block`,
        holdsAnswer((await scope.recall(text, { ...options, ...BLOCK })).text, answer),
      );
    } else if (["people", "facts", "notes"].includes(set)) {
      const { items } = await scope.recall(text, options);
      tally.add(column, `${set}: ${wants ? "recalled" : "silence"}`, wants ? items.some(wants) : items.length === 0);
    }
  }
  for (const text of set === "locomo" ? unseenPrompts : []) {
    const now = nowOf(labelled, { text });
    tally.add(column, `${set}: silence`, (await scope.recall(text, { now, timeoutMs })).text === "");
  }
}
