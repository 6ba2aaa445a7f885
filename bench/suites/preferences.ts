// PrefEval: whether a request brings back a preference that was stated in another thread. --scopes=N runs fewer.
import { type Session, systems } from "../support/assistants.js";
import { conversationsOf, rowsOf, unseenTaskPrompts } from "../support/data.js";
import { folder, hasFlag, optionOf } from "../support/options.js";
import { Tally } from "../support/tally.js";

const SCOPES = Number(optionOf("scopes") ?? 12);
const HISTORY_SESSIONS = 20;
const HOUR_MS = 3_600_000;

const rows = rowsOf<{ topic: string; preference: string; request: string }>(folder, "preferences.jsonl");
const topics = [...new Set(rows.map(({ topic }) => topic))].map((name) => rows.filter(({ topic }) => topic === name));
const impersonal = unseenTaskPrompts(folder);
const tally = new Tally();

for (const [name, system] of Object.entries(await systems())) {
  let nth = 0;
  for (const conversation of conversationsOf(folder, "longmemeval")) {
    const history = conversation.sessions.slice(0, HISTORY_SESSIONS);
    const stated = topics.flatMap((topic) => topic[nth] ?? []);
    const sessions: Session[] = [
      ...history.map(({ id, at, turns }) => ({ id, at, messages: turns.map(({ role, text }) => ({ role, text })) })),
      ...stated.map(({ topic, preference }, index) => ({
        id: topic,
        at: new Date(Date.parse(history[index % history.length]?.at ?? "") + HOUR_MS).toISOString(),
        messages: [{ role: "user", text: preference }],
      })),
    ].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
    const { recall } = await system(sessions, new Date(Date.parse(sessions.at(-1)?.at ?? "") + HOUR_MS).toISOString());
    for (const { topic, preference, request } of stated) {
      const { threads, text } = await recall(request);
      tally.add(name, "Preference recalled", threads.includes(topic));
      if (hasFlag("misses") && !threads.includes(topic)) console.log(`${request}\n${preference}\n${text}\n`);
    }
    for (const prompt of impersonal) {
      tally.add(name, "Silence on task prompts", (await recall(prompt)).text === "");
    }
    if (++nth >= SCOPES) break;
  }
}
console.log(tally.table("PrefEval"));
