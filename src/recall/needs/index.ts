// The few short facts that a task needs. They seldom share a word with it, so they are found by meaning.

import { hasTerm } from "../../core/forget/mentions.js";
import type { Row } from "../../core/store.js";
import { logistic, oddsOf } from "../../extractors/meaning/classifier.js";
import { termsOf } from "../../extractors/text/terms.js";
import { bestFirst, type Item, identityOf } from "../item.js";
import { isOwnLife } from "../own-life.js";
import type { RankRequest } from "../request.js";
import type { Found } from "../retrieve.js";
import { type Candidate, candidatesFor } from "./candidates.js";
import type { NeedFeatures } from "./features.js";
import { poolFor } from "./pool.js";
import { taskOf } from "./task.js";
import { NEED } from "./weights.generated.js";

/** Below this chance that knowing the person changes the answer, nothing is read. */
const MIN_PERSONAL = { task: 0.7, question: 0.5 };
/** The same for a prompt with a word that may be a name. */
const LEAST_PERSONAL = 0.15;
const MAX_FACTS = 7;
const MAX_TURNS = 3;
const LONG_CHARS = 1000;
const MATCHED = { atAll: 0.35, surely: 0.995 };
/** How far a fact or turn that shares no word with a question may score below the best match. */
const MAX_TRAIL = { memory: 0.4, message: 0.5 };

type Asking = Pick<RankRequest, "store" | "scopes" | "speakers" | "query" | "filter" | "askedBy">;

const FOR_ALL = /\b(?:we|us|our|everyone|everybody|family)\b/i;

/**
 * In a group, a question needs the words of who asks. A task also needs those of whom it names, or of all if it is for
 * all, and what others said of the asker.
 */
function meantBy({ askedBy, speakers, query }: Asking, { subjects }: Found["query"], isTask: boolean) {
  if (speakers.length < 2 || (isTask && FOR_ALL.test(query))) return () => true;
  const meant = [undefined, askedBy, ...(isTask ? subjects : [])];
  const [name] = isTask ? termsOf(askedBy ?? "") : [];
  return ({ speaker, terms = "" }: Partial<Pick<Row, "speaker" | "terms">>): boolean =>
    meant.includes(speaker) || (name !== undefined && hasTerm({ terms }, name));
}

/** For a question, facts are a second guess, and none is needed beside a sure match by words. */
function besideMatches(needed: Item[], matches: readonly Item[]): Item[] {
  const matched = new Set(matches.flatMap(({ entry, score }) => (score >= MATCHED.atAll ? identityOf(entry) : [])));
  const best = Math.max(0, ...matches.map(({ score }) => score));
  const isClose = ({ entry, score }: Item) => score >= best - MAX_TRAIL[entry.kind === "memory" ? "memory" : "message"];
  return needed
    .map((item) => ({ ...item, brief: !matched.has(identityOf(item.entry)) }))
    .filter((item) => !item.brief || (best < MATCHED.surely && isClose(item)));
}

/** The likeliest candidates, each scored with the chance that it is needed. */
function likeliest(candidates: readonly Candidate[], weights: Partial<NeedFeatures>, count: number): Item[] {
  return candidates
    .map((candidate) => ({ ...candidate, score: logistic(oddsOf(weights, candidate.features)) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, count)
    .map(({ entry, question, features, score }) => {
      const signals = (Object.keys(features) as (keyof NeedFeatures)[])
        .map((name) => [name, Math.round(100 * (weights[name] ?? 0) * (features[name] ?? 0)) / 100] as const)
        .filter(([name, part]) => part !== 0 && name !== "bias");
      return { entry, text: entry.text, question, score, signals: Object.fromEntries(signals), brief: true };
    });
}

/** The facts that bear on a prompt, best first. The filter must leave out what is superseded. */
export async function factsNeeded(asking: Asking, found: Found): Promise<Item[]> {
  const { intent, embeddable } = found.query;
  // Of a long prompt, the request alone.
  const task = taskOf((asking.query.length > LONG_CHARS && embeddable.at(-1)) || asking.query);
  const personal = intent.task + intent.question;
  const isTask = intent.task > intent.question;
  const kind = isTask ? "task" : "question";
  const isPersonal = personal >= MIN_PERSONAL[kind];
  const mayName = task.names.length > 0 && personal >= LEAST_PERSONAL;
  if (!(isPersonal || mayName) || !asking.filter.kinds?.includes("memory")) return [];
  const isMeant = meantBy(asking, found.query, isTask);
  // The classifier has never seen the person's own names. A prompt that uses one is about their life after all.
  const pool = (await poolFor(asking, task.need))
    .filter(({ row }) => isMeant(row))
    .filter(({ row }) => isPersonal || row.terms.split(" ").some((term) => task.names.includes(term)));
  const isTheirs = ({ entry }: Pick<Item, "entry">): boolean => isMeant({ speaker: entry.speaker });
  const matches = { ...found, items: isPersonal ? found.items.filter(isTheirs) : [] };
  const { facts, turns } = await candidatesFor(pool, { ...asking, task, kind, found: matches, screen: NEED.screen });
  const answers = likeliest(turns.filter(isTheirs), NEED.turn, MAX_TURNS).filter(({ entry }) => isOwnLife(entry));
  const needed = [...likeliest(facts, NEED[kind], MAX_FACTS), ...answers].sort(bestFirst);
  for (const item of needed) item.score *= Math.max(personal, MIN_PERSONAL.task);
  return isTask ? needed : besideMatches(needed, found.items);
}
