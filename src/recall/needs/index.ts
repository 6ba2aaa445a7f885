// The few short facts that a task needs. They seldom share a word with it, so they are found by meaning.

import { fromRow } from "../../core/entries.js";
import { logistic } from "../../extractors/meaning/classifier.js";
import { bestFirst, type Item, identityOf } from "../item.js";
import { oddsOf } from "../odds.js";
import type { RankRequest } from "../request.js";
import type { Found } from "../retrieve.js";
import { entryFeatures, type NeedFeatures, rowFeatures } from "./features.js";
import { type Fact, poolFor } from "./pool.js";
import { type Task, taskOf } from "./task.js";
import { NEED } from "./weights.generated.js";

/** Below this chance that knowing the person changes the answer, nothing is read. */
const MIN_PERSONAL = 0.7;
/** The same for a prompt with a word that may be a name. */
const LEAST_PERSONAL = 0.05;
const MAX_FACTS = 7;
/** How near to the need a fact must lie even where there is nothing nearer, unless this much of its thread matches. */
const LEAST = { task: 0.15, question: 0.2, threadWords: 0.5 };
const LONG_CHARS = 1000;
const MATCHED = { atAll: 0.35, surely: 0.995 };
/** How far a fact that shares no word with a question may score below the best match. */
const MAX_TRAIL = 0.4;

type Asking = Pick<RankRequest, "store" | "scopes" | "speakers" | "query" | "filter" | "askedBy">;

/** In a group, a task needs the facts of who asks and of whom it names, and a question those of who asks. */
function speakersMeant({ askedBy, speakers }: Asking, named: readonly string[]): (string | undefined)[] {
  return speakers.length < 2 ? [undefined, ...speakers] : [undefined, askedBy, ...named];
}

/** For a question, facts are a second guess, and none is needed beside a sure match by words. */
function besideMatches(needed: Item[], matches: readonly Item[]): Item[] {
  const matched = new Set(matches.flatMap(({ entry, score }) => (score >= MATCHED.atAll ? identityOf(entry) : [])));
  const best = Math.max(0, ...matches.map(({ score }) => score));
  return needed
    .map((item) => ({ ...item, brief: !matched.has(identityOf(item.entry)) }))
    .filter(({ brief, score }) => !brief || (best < MATCHED.surely && score >= best - MAX_TRAIL));
}

/** The likeliest of the facts, each scored with the chance that it is needed. */
function likeliest(facts: readonly Fact[], task: Task, kind: keyof typeof NEED, found: Found): Item[] {
  const weights = NEED[kind];
  const rows = facts.map(({ row }) => row);
  return rowFeatures(task, rows, found.threads)
    .map((features, at) => ({ ...(facts[at] as Fact), features, odds: oddsOf(weights, features) }))
    .filter(
      ({ features: { need, namedPerson, threadWords } }) =>
        need >= LEAST[kind] || namedPerson > 0 || threadWords > LEAST.threadWords,
    )
    .sort((a, b) => b.odds - a.odds || b.row.seq - a.row.seq)
    .slice(0, 2 * MAX_FACTS)
    .map(({ scope, row, features }): Item => {
      const entry = fromRow(scope, row);
      const all = { ...features, ...entryFeatures(entry, found.query) };
      const signals = (Object.keys(all) as (keyof NeedFeatures)[])
        .map((name) => [name, Math.round(100 * weights[name] * all[name]) / 100] as const)
        .filter(([name, part]) => part !== 0 && name !== "bias");
      const score = logistic(oddsOf(weights, all));
      return { entry, text: entry.text, score, signals: Object.fromEntries(signals), brief: true };
    })
    .sort(bestFirst)
    .slice(0, MAX_FACTS);
}

/** The facts that bear on a prompt, best first. The filter must leave out what is superseded. */
export async function factsNeeded(asking: Asking, found: Found): Promise<Item[]> {
  const { intent, embeddable, subjects } = found.query;
  // Of a long prompt, the request alone.
  const task = taskOf((asking.query.length > LONG_CHARS && embeddable.at(-1)) || asking.query);
  const personal = intent.task + intent.question;
  const isTask = intent.task > intent.question;
  const kind = isTask ? "task" : "question";
  const isPersonal = personal >= MIN_PERSONAL;
  const mayName = task.names.length > 0 && personal >= LEAST_PERSONAL;
  if (!(isPersonal || mayName) || !asking.filter.kinds?.includes("memory")) return [];
  const meant = speakersMeant(asking, isTask ? subjects : []);
  // The classifier has never seen the person's own names. A prompt that uses one is about their life after all.
  const facts = (await poolFor(asking, task.need))
    .filter(({ row }) => meant.includes(row.speaker))
    .filter(({ row }) => isPersonal || row.terms.split(" ").some((term) => task.names.includes(term)));
  const needed = likeliest(facts, task, kind, found);
  for (const item of needed) item.score *= Math.max(personal, MIN_PERSONAL);
  return isTask ? needed : besideMatches(needed, found.items);
}
