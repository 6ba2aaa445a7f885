// Months of one person's chats, then what they type next. --only=a1,b1 picks lives, and --misses prints what went wrong.
// --own=read or --own=unread takes ours from bench/lives. Never print the misses of the unread ones: they measure.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Assistant, type Session, systems } from "../support/assistants.js";
import { taskPrompts, textsOf, unseenTaskPrompts } from "../support/data.js";
import { folder, hasFlag, optionOf } from "../support/options.js";
import { Tally } from "../support/tally.js";

interface Life {
  id: string;
  timeZone: string;
  now: string;
  sessions: Session[];
  facts: { says: string; match: string[] }[];
  untrue: { why: string; match: string; unless?: string }[];
  prompts: { kind: "task" | "question" | "unrelated"; text: string; needs: string[] }[];
}

const IMPERSONAL_SESSIONS = 100;

const impersonal = taskPrompts(folder);
const answers = textsOf(folder, "answers");
const tally = new Tally();

const matches = (text: string, ...patterns: string[]) => patterns.every((one) => new RegExp(one, "i").test(text));

function sessionsOf({ sessions }: Life): Session[] {
  const [first = 0, last = 0] = [sessions[0], sessions.at(-1)].map((session) => Date.parse(session?.at ?? ""));
  const spread = impersonal.slice(0, IMPERSONAL_SESSIONS).map((text, index) => ({
    id: `task-${index}`,
    at: new Date(first + ((index + 0.5) * (last - first)) / IMPERSONAL_SESSIONS).toISOString(),
    messages: [
      { role: "user", text },
      { role: "assistant", text: answers[index] ?? "" },
    ],
  }));
  return [...sessions, ...spread].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}

function isShown(block: string, { match, unless }: Life["untrue"][number]): boolean {
  const stated = block.split("\n").some((line) => matches(line, match) && !matches(line, "outdated|expired"));
  return stated && !(unless && matches(block, unless));
}

async function measure(system: string, life: Life, { memories, profile, recall }: Assistant): Promise<void> {
  const note = (name: string, value: boolean, isMiss: boolean, detail: string) => {
    tally.add(system, name, value);
    if (isMiss && hasFlag("misses")) console.log(`${life.id} ${name}: ${detail}`);
  };
  const hit = (name: string, value: boolean, detail: string) => note(name, value, !value, detail);
  if (memories && profile !== undefined) {
    const states = (text: string, { match }: Life["facts"][number]) => matches(text, ...match);
    for (const fact of life.facts)
      hit(
        "Facts kept",
        memories.some((text) => states(text, fact)),
        fact.says,
      );
    for (const text of memories)
      hit(
        "Notes that state a listed fact",
        life.facts.some((fact) => states(text, fact)),
        text,
      );
    for (const claim of life.untrue) {
      const shown = isShown(profile, claim);
      note("Untrue claims in the profile", shown, shown, `${claim.why} ${claim.match}`);
    }
    if (hasFlag("misses")) console.log(profile);
  }
  for (const { kind, text, needs } of life.prompts) {
    const block = await recall(text);
    const detail = `${text} ${needs}\n${block.text}`;
    if (block.text) tally.add(system, "Tokens in a block that is not empty", block.tokens);
    if (kind === "unrelated") {
      hit("Silence on unrelated prompts", block.text === "", detail);
      continue;
    }
    hit(kind === "task" ? "Tasks served by recall" : "Questions answered", matches(block.text, ...needs), detail);
    if (kind === "task" && profile !== undefined) {
      hit("Tasks served by profile and recall", matches(`${profile}\n${block.text}`, ...needs), `${text} ${needs}`);
    }
    const untrue = life.untrue.find((claim) => isShown(block.text, claim));
    note("Blocks with an untrue claim", untrue !== undefined, untrue !== undefined, `${untrue?.match} in ${detail}`);
  }
  for (const text of unseenTaskPrompts(folder)) {
    hit("Silence on task prompts", (await recall(text)).text === "", text.slice(0, 200));
  }
}

const own = optionOf("own");
const source = own ? fileURLToPath(new URL(`../lives/${own}`, import.meta.url)) : join(folder, "lives");
const lives = readdirSync(source)
  .sort()
  .map((file): Life => JSON.parse(readFileSync(join(source, file), "utf8")))
  .filter(({ id }) => optionOf("only")?.split(",").includes(id) ?? true);
for (const [name, system] of Object.entries(await systems())) {
  for (const life of lives) await measure(name, life, await system(sessionsOf(life), life.now, life.timeZone));
}
console.log(tally.table(`Lives ${lives.map(({ id }) => id).join(", ")}`));
