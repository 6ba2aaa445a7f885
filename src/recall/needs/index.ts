// The few short facts that a task needs. They seldom share a word with it, so they are found by meaning.

import { fromRow } from "../../core/entries.js";
import { logistic } from "../../extractors/meaning/classifier.js";
import { bestFirst, type Item, identityOf } from "../item.js";
import type { RankRequest } from "../request.js";
import type { Found } from "../retrieve.js";
import { entryFeatures, type NeedFeatures, rowFeatures } from "./features.js";
import { poolFor } from "./pool.js";
import { taskOf } from "./task.js";
import { NEED } from "./weights.generated.js";

/** Below this chance that knowing the person changes the answer, nothing is read. */
const MIN_PERSONAL = 0.7;
/** The same for a prompt with a word that may be a name. */
const LEAST_PERSONAL = 0.05;
/** How many facts are given, and how near to the need they must lie even where there is nothing nearer. */
const LIMITS = {
  task: { facts: 7, leastNeed: 0.15 },
  question: { facts: 7, leastNeed: 0.2 },
};

const LONG_CHARS = 1000;
const MATCHED = { atAll: 0.35, surely: 0.995 };
/** How far a fact that shares no word with a question may score below the best match. */
const MAX_TRAIL = 0.4;

type Asking = Pick<RankRequest, "store" | "scopes" | "speakers" | "query" | "filter" | "askedBy" | "now">;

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

/** The facts that bear on a prompt, best first. The filter must leave out what is superseded. */
export async function factsNeeded(asking: Asking, found: Found): Promise<Item[]> {
  const { intent } = found.query;
  const { embeddable } = found.query;
  // Of a long prompt, the request alone.
  const task = taskOf((asking.query.length > LONG_CHARS && embeddable.at(-1)) || asking.query);
  const isPersonal = intent.task + intent.question >= MIN_PERSONAL;
  const { names } = task;
  const mayName = names.length > 0 && intent.task + intent.question >= LEAST_PERSONAL;
  if (!(isPersonal || mayName) || !asking.filter.kinds?.includes("memory")) return [];
  const personal = Math.max(intent.task + intent.question, MIN_PERSONAL);
  const isTask = intent.task > intent.question;
  const meant = speakersMeant(asking, isTask ? found.query.subjects : []);
  const known = (await poolFor(asking, task.need)).filter(({ row }) => meant.includes(row.speaker));
  // The classifier has never seen the person's own names. A prompt that uses one is about their life after all.
  const pool = isPersonal
    ? known
    : known.filter(({ row }) => row.terms.split(" ").some((term) => names.includes(term)));
  const kind = isTask ? "task" : "question";
  const [weights, { facts, leastNeed }] = [NEED[kind], LIMITS[kind]];
  const partsOf = (features: Partial<NeedFeatures>) =>
    Object.entries(features).map(([name, value]) => [name, weights[name as keyof NeedFeatures] * value] as const);
  const oddsOf = (features: Partial<NeedFeatures>): number => {
    let odds = 0;
    for (const name in features)
      odds += weights[name as keyof NeedFeatures] * (features[name as keyof NeedFeatures] ?? 0);
    return odds;
  };
  const rows = pool.map(({ row }) => row);
  const needed = rowFeatures(task, rows, found.threads)
    .map((features, at) => ({ ...(pool[at] as (typeof pool)[number]), features, odds: oddsOf(features) }))
    .filter(({ features }) => features.need >= leastNeed || features.namedPerson > 0 || features.threadWords > 0.5)
    .sort((a, b) => b.odds - a.odds || b.row.seq - a.row.seq)
    .slice(0, 2 * facts)
    .map(({ scope, row, features }): Item => {
      const entry = fromRow(scope, row);
      const all = { ...features, ...entryFeatures(entry, found.query) };
      const signals = partsOf(all).flatMap(([name, part]) =>
        part === 0 || name === "bias" ? [] : [[name, Math.round(100 * part) / 100]],
      );
      const score = personal * logistic(oddsOf(all));
      return { entry, text: entry.text, score, signals: Object.fromEntries(signals), brief: true };
    })
    .sort(bestFirst)
    .slice(0, facts);
  return isTask ? needed : besideMatches(needed, found.items);
}
