// The few short facts that a task needs. They seldom share a word with it, so they are found by meaning.

import { fromRow } from "../../core/entries.js";
import { key } from "../../core/keys.js";
import { RecentMap } from "../../core/recent-map.js";
import type { ScopeContext } from "../../core/runtime.js";
import type { Row, RowFilter } from "../../core/store.js";
import type { Intent } from "../../extractors/english/intent.js";
import { logistic } from "../../extractors/meaning/classifier.js";
import { cellsOf, meaningOf } from "../../extractors/meaning/index.js";
import { termsOf } from "../../extractors/text/terms.js";
import { narrow } from "../filter.js";
import type { Item } from "../item.js";
import { type NeedFeatures, needFeatures, type Task, taskOf } from "./features.js";
import { NEED } from "./weights.generated.js";

/** Below this chance that knowing the person changes the answer, nothing is read. */
const MIN_PERSONAL = 0.7;
/** The same for a prompt with a word that may be a name. */
const LEAST_PERSONAL = 0.05;
/** How many memories are read: the newest, those that restrict what is safe, and those in the nearest regions. */
const POOL = { newest: 100, constraints: 40, near: 60, cells: 6 };
/** How many facts are given, and how near to the need they must lie even where there is nothing nearer. */
const LIMITS = {
  task: { facts: 8, leastNeed: 0.15 },
  question: { facts: 3, leastNeed: 0.35 },
};
/**
 * Log odds that are set, not fitted: the pairs were written to share no word, so they cannot show what a shared word or
 * person is worth. A constraint starts ahead because a missed allergy costs far more than a needless line.
 */
const WEIGHTS = {
  ...NEED,
  meaning: 0,
  sharedWord: 1,
  namedPerson: 1.5,
  constraint: 0.5,
};
/** The share of its distance from the nearest fact that a constraint is let off. */
const CONSTRAINT_REACH = 0.6;
const CONSTRAINTS = ["health", "diet", "instruction"].map(key.category);

/** By row and stamp, which changes with a memory's text. */
const meanings = new RecentMap<Float32Array>(5000);

function meaningOfRow({ id, seq, text }: Row): Float32Array {
  const meaning = meanings.get(`${id} ${seq}`) ?? meaningOf(text);
  meanings.set(`${id} ${seq}`, meaning);
  return meaning;
}

/** A bounded sample of each scope's memories that holds those nearest to the task. */
async function poolFor({ runtime, readable }: ScopeContext, filter: RowFilter, task: Task) {
  const read = async (scopes: readonly string[], queries: { keys?: string[][]; limit: number }[]) => {
    const asked = scopes.flatMap((scope) =>
      queries.map((query) => ({ ...narrow(filter, { ...query, kinds: ["memory"], order: "newest" }), scope })),
    );
    const { results } = asked.length > 0 ? await runtime.store.read(asked) : { results: [] };
    return asked.map(({ scope }, at) => ({ scope, rows: results[at] ?? [] }));
  };
  const newest = await read(readable, [{ limit: POOL.newest }]);
  const larger = newest.filter(({ rows }) => rows.length === POOL.newest).map(({ scope }) => scope);
  const cells = larger.length > 0 ? cellsOf(task.need, POOL.cells).map(key.cell) : [];
  const older = await read(larger, [
    { keys: [CONSTRAINTS], limit: POOL.constraints },
    // The nearest region has a query of its own, so that crowded ones beside it cannot push it out.
    { keys: [cells.slice(0, 1)], limit: POOL.near / 2 },
    { keys: [cells.slice(1)], limit: POOL.near },
  ]);
  const found = [...newest, ...older].flatMap(({ scope, rows }) => rows.map((row) => ({ scope, row })));
  return [...new Map(found.map((one) => [`${one.row.id} ${one.scope}`, one])).values()];
}

/** What each feature adds to the log odds that the fact is needed. */
const partsOf = (features: NeedFeatures): [string, number][] =>
  (Object.entries(features) as [keyof NeedFeatures, number][]).map(([name, value]) => [name, WEIGHTS[name] * value]);

export interface Asking {
  prompt: string;
  intent: Intent;
  askedBy?: string;
  /** Everyone who has spoken in the readable scopes. */
  speakers: readonly string[];
}

/** In a group, a task needs the facts of who asks and of whom it names, and a question those of who asks. */
function speakersMeant({ prompt, askedBy, speakers }: Asking, isTask: boolean): (string | undefined)[] {
  if (speakers.length < 2) return [undefined, ...speakers];
  const words = new Set(termsOf(prompt.slice(-1000)));
  const named = speakers.filter((speaker) => termsOf(speaker).some((term) => words.has(term)));
  return [undefined, askedBy, ...(isTask ? named : [])];
}

/** The facts that bear on a prompt, best first. `filter` must leave out what is superseded. */
export async function factsNeeded(context: ScopeContext, asking: Asking, filter: RowFilter): Promise<Item[]> {
  const { prompt, intent } = asking;
  const task = taskOf(prompt);
  const isPersonal = intent.task + intent.question >= MIN_PERSONAL;
  const { names } = task;
  const mayName = names.length > 0 && intent.task + intent.question >= LEAST_PERSONAL;
  if (!(isPersonal || mayName) || !filter.kinds?.includes("memory")) return [];
  const personal = Math.max(intent.task + intent.question, MIN_PERSONAL);
  const isTask = intent.task > intent.question;
  const { facts, leastNeed } = isTask ? LIMITS.task : LIMITS.question;
  const meant = speakersMeant(asking, isTask);
  const known = (await poolFor(context, filter, task)).filter(({ row }) => meant.includes(row.speaker));
  // The classifier has never seen the person's own names. A prompt that uses one is about their life after all.
  const pool = isPersonal
    ? known
    : known.filter(({ row }) => row.terms.split(" ").some((term) => names.includes(term)));
  const features = needFeatures(
    task,
    pool.map(({ row }) => ({ meaning: meaningOfRow(row), terms: row.terms })),
  );
  const scored = pool.flatMap(({ scope, row }, at) => {
    const own = features[at] as NeedFeatures;
    if (own.need < leastNeed && !own.namedPerson) return [];
    const parts = partsOf(own);
    if (isTask && row.keys.some((label) => CONSTRAINTS.includes(label))) {
      // An allergy is needed even where some other fact lies nearer.
      parts.push(["constraint", WEIGHTS.constraint - CONSTRAINT_REACH * WEIGHTS.standsOut * own.standsOut]);
    }
    return { scope, row, parts, odds: parts.reduce((sum, [, part]) => sum + part, WEIGHTS.bias) };
  });
  return scored
    .sort((a, b) => b.odds - a.odds || b.row.seq - a.row.seq)
    .slice(0, facts)
    .map(({ scope, row, parts, odds }): Item => {
      const signals = parts.flatMap(([name, part]) => (part === 0 ? [] : [[name, Math.round(100 * part) / 100]]));
      const entry = fromRow(scope, row);
      return {
        entry,
        text: entry.text,
        score: personal * logistic(odds),
        signals: Object.fromEntries(signals),
        brief: isTask,
      };
    });
}
