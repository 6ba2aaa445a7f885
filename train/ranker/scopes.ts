// The labelled scopes that the ranker is fitted on.
import { readFileSync } from "node:fs";
import { type Conversation, conversationsOf, rowsOf, type Turn, textsOf } from "../../bench/support/data.js";
import { PERSONAL, UNRELATED, WORK } from "../../test/ranking/cases.js";
import { needs, type Person, people, prompts } from "../support/examples.js";
import { tasksNotAsked } from "../support/public.js";
import { pick, type Random, seeded, shuffled } from "../support/random.js";
import { lifeScopes } from "./lives.js";

export interface Ask {
  text: string;
  now?: string;
  /** Whether an entry is one that it wants. Absent if it wants none. */
  wants?(entry: { text: string; messageId?: string }): boolean;
  /** How many it wants, where every one is labelled. Only such asks are used to fit the order. */
  wanted?: number;
  answer?: string;
}

export interface LabelledScope {
  /** The kind of data. Each counts alike, and each is left out in turn. */
  set: string;
  name: string;
  sessions: Conversation["sessions"];
  /** Whether its sessions get summaries. */
  digested?: boolean;
  /** Whether an entry is one that no ask wants. */
  rejects?(entry: { threadId?: string }): boolean;
  notes: string[];
  asks: Ask[];
}

const SEED = 11;
const DAY_MS = 86_400_000;
/** The benchmark measures on so many preferences of each topic, so later ones are used here. */
const MEASURED_PREFERENCES = 12;
const LONG_PROMPT_CHARS = 100;
const FACTS_A_SCOPE = 50;
const PLANTED = { scopes: 12, sessions: 25 };

const linesOf = (file: string): string[] =>
  readFileSync(new URL(`../data/recall/${file}`, import.meta.url), "utf8")
    .trim()
    .split("\n");

const some = <Item>(items: readonly Item[], count: number, random: Random): Item[] =>
  shuffled(items, random).slice(0, count);
const unwanted = (texts: readonly string[]): Ask[] => texts.map((text) => ({ text }));
const byIds = (ids: readonly string[]): Pick<Ask, "wants" | "wanted"> => ({
  wants: ({ messageId = "" }) => ids.includes(messageId),
  wanted: ids.length,
});

function scopesIn(file: string): Pick<LabelledScope, "name" | "notes" | "asks">[] {
  const scopes: ReturnType<typeof scopesIn> = [];
  for (const line of linesOf(file)) {
    const [text = "", answer] = line.slice(2).split(" || ");
    const wants =
      answer === undefined ? undefined : (entry: { text: string }) => new RegExp(answer, "i").test(entry.text);
    if (line.startsWith("#")) scopes.push({ name: text, notes: [], asks: [] });
    else if (line.startsWith("=")) scopes.at(-1)?.notes.push(text);
    else scopes.at(-1)?.asks.push({ text, wants });
  }
  return scopes;
}

/** Long chats with an assistant, in which preferences and standing instructions are stated along the way. */
function planted(folder: string, histories: Conversation[], random: Random): LabelledScope[] {
  const rows = rowsOf<{ topic: string; preference: string; request: string }>(folder, "preferences.jsonl");
  const topics = [...new Set(rows.map(({ topic }) => topic))].map((name) => rows.filter(({ topic }) => topic === name));
  const instructions = linesOf("instructions.txt").map((line) => line.split(" || "));
  return histories.slice(-PLANTED.scopes).map((history, nth) => {
    const sessions = structuredClone(
      history.sessions.filter(({ turns }) => turns.length > 3).slice(0, PLANTED.sessions),
    );
    const pairs = [
      ...some(topics, 10, random).flatMap((topic) => {
        const row = topic[MEASURED_PREFERENCES + nth];
        return row ? [[row.preference, row.request]] : [];
      }),
      ...instructions.filter((_, index) => index % 4 === nth % 4),
    ];
    const asks = pairs.map(([stated = "", text = ""], index): Ask => {
      const { turns } = pick(sessions, random);
      const id = `planted-${index}`;
      const reply = { id: `${id}-reply`, role: "assistant", text: "Understood, I will keep that in mind." };
      turns.splice(2 * Math.floor((random() * turns.length) / 2), 0, { id, role: "user", text: stated }, reply);
      return { text, ...byIds([id]) };
    });
    return { set: "standing", name: `standing-${nth}`, sessions, notes: [], asks };
  });
}

function sessionsOf({ conversations }: Person, others: Turn[][], random: Random): Conversation["sessions"] {
  const own = conversations.map((turns) => turns.map(({ role, text }, id) => ({ id: String(id), role, text })));
  const all = [...own];
  for (const turns of others) all.splice(Math.floor(random() * all.length), 0, turns);
  const start = Date.UTC(2025, 0, 6, 9);
  return all.map((turns, day) => ({ id: `s${day}`, at: new Date(start + 2 * day * DAY_MS).toISOString(), turns }));
}

/** Each note alone, with two others, and with all the rest: a small scope cannot show which words are rare. */
function noteScopes(impersonal: string[], random: Random): LabelledScope[] {
  const cases = [...PERSONAL, ...WORK];
  const commands = cases.flatMap(({ note, prompts, paraphrases = [] }) =>
    [...prompts, ...paraphrases].map((text): Ask => ({ text, wants: (entry) => entry.text === note })),
  );
  const whole = [
    ...scopesIn("notes.txt"),
    { name: "cases", notes: cases.map(({ note }) => note), asks: [...commands, ...unwanted(UNRELATED)] },
  ];
  return whole.flatMap(({ name, notes, asks }) =>
    [notes, ...notes.map((note, index) => [note, ...some(notes, index % 2 ? 0 : 2, random)])].map((kept, index) => ({
      set: "notes",
      name: `${name} ${index}`,
      sessions: [],
      notes: [...new Set(kept)],
      asks: [
        ...asks.filter(({ wants }) => !wants || kept.some((text) => wants({ text }))),
        ...unwanted(some(impersonal, index === 0 ? 80 : 8, random)),
      ],
    })),
  );
}

/** Facts with their questions and look-alikes, of those that neither the word table nor the prompt classifier has seen. */
function factScopes(random: Random): LabelledScope[] {
  const unseen = shuffled(
    needs().filter(({ isHeldOut }) => isHeldOut),
    random,
  );
  return Array.from({ length: Math.floor(unseen.length / FACTS_A_SCOPE) }, (_, nth) => {
    const facts = unseen.slice(nth * FACTS_A_SCOPE, (nth + 1) * FACTS_A_SCOPE);
    const asks = facts.flatMap(({ fact, questions, lookAlikes }) => [
      ...questions.map((text): Ask => ({ text, wants: (entry) => entry.text === fact })),
      ...unwanted(lookAlikes),
    ]);
    return { set: "facts", name: `facts-${nth}`, sessions: [], notes: facts.map(({ fact }) => fact), asks };
  });
}

/** Nothing but earlier requests that tell nothing of anyone, and new ones that resemble them. */
function requestScopes(folder: string, random: Random): LabelledScope[] {
  const all = prompts();
  const plain = all.filter(({ text, label }) => "+-".includes(label) && !/\b(?:i|im|my|we|our)\b/i.test(text));
  const earlier = plain.flatMap(({ text, isHeldOut }) => (isHeldOut ? [] : text));
  const later = all.flatMap(({ text, label, isHeldOut }) => (isHeldOut && "+-".includes(label) ? text : []));
  const replies = textsOf(folder, "answers");
  return [10, 40, 100, 200].map((count) => {
    const tasks = shuffled(tasksNotAsked(folder), random);
    const sessions = [...some(earlier, count / 2, random), ...tasks.slice(0, count / 2)].map((text, nth) => {
      const turns = [
        { id: "0", role: "user", text },
        { id: "1", role: "assistant", text: pick(replies, random) },
      ];
      return { id: `s${nth}`, at: "2025-01-06T09:00:00Z", turns };
    });
    const repeated = some(sessions, 20, random).map(({ turns }) => turns[0].text);
    const long = later.filter((text) => text.length > LONG_PROMPT_CHARS);
    const asks = unwanted([...some(later, 120, random), ...some(long, 60, random), ...tasks.slice(-60), ...repeated]);
    return { set: "requests", name: `requests-${count}`, sessions, digested: true, notes: [], asks };
  });
}

export function labelledScopes(folder: string): LabelledScope[] {
  const random = seeded(SEED);
  // The prompt classifier has not seen these, so the gate learns how far to trust it on new prompts.
  const chatter = prompts().flatMap(({ text, label, isHeldOut }) => (label === "-" && isHeldOut ? text : []));
  const impersonal = [...tasksNotAsked(folder), ...chatter];
  const histories = [...conversationsOf(folder, "longmemeval")];
  const sets = {
    locomo: [...conversationsOf(folder, "locomo")],
    realtalk: [...conversationsOf(folder, "realtalk")],
    longmemeval: histories,
  };

  const chats = Object.entries(sets).flatMap(([set, conversations]) =>
    conversations.map(({ id, sessions, questions }): LabelledScope => {
      const asks = questions.map(({ text, askedAt, answer, evidence }) => ({
        text,
        now: askedAt,
        answer,
        ...byIds(evidence),
      }));
      const silent = unwanted(some(impersonal, Math.min(100, 2 * asks.length), random));
      return { set, name: `${set}-${id}`, sessions, notes: [], asks: [...asks, ...silent] };
    }),
  );
  const everyone = people();
  const strangers = histories.flatMap(({ sessions }) => sessions.map(({ turns }) => turns.slice(0, 2)));
  const written = scopesIn("people.txt");
  const persons = written.map(({ name, asks }, nth): LabelledScope => {
    const person = everyone.find((other) => other.name === name);
    if (!person) throw new Error(`people.txt: there is no conversation file ${name}`);
    const sessions = sessionsOf(person, some(strangers, (nth % 3) * 40, seeded(nth)), seeded(nth));
    // Another person's questions sound just as personal, and have no answer here.
    const others = some(
      written.flatMap((other) => (other.name === name ? [] : other.asks.filter(({ wants }) => wants))),
      5,
      random,
    );
    const silent = unwanted([...some(impersonal, 40, random), ...others.map(({ text }) => text)]);
    return { set: "people", name, sessions, digested: true, notes: [], asks: [...asks, ...silent] };
  });
  return [
    ...chats,
    ...planted(folder, histories, seeded(SEED)),
    ...persons,
    // Their tasks are served by the facts that they need, which the gate does not weigh.
    ...lifeScopes(folder).map((life) => ({ ...life, asks: life.asks.filter(({ kind }) => kind !== "task") })),
    ...requestScopes(folder, seeded(SEED)),
    ...factScopes(seeded(SEED)),
    ...noteScopes(impersonal, random),
  ];
}
