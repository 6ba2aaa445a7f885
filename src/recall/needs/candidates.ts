// What a prompt may need, each with its features: the likeliest facts, and for a question the turns around them too.

import { fromRow, type StoredEntry } from "../../core/entries.js";
import { oddsOf } from "../../extractors/meaning/classifier.js";
import { identityOf, type Quote } from "../item.js";
import type { RankRequest } from "../request.js";
import type { Found } from "../retrieve.js";
import { originOf } from "../turns.js";
import { exchangesAround } from "./exchanges.js";
import { contextFeatures, entryFeatures, type NeedFeatures, rowFeatures, turnFeatures } from "./features.js";
import type { Fact } from "./pool.js";
import type { Task } from "./task.js";

const SHORTLIST = 12;
/** How near to the need a fact must lie even where there is nothing nearer, unless this much of its thread matches. */
const LEAST = { task: 0.15, question: 0.22, turn: 0.1, threadWords: 0.5 };
/** For a question: how many matching messages bring their neighbours too, and how many later turns are read. */
const FOLLOWED = { matches: 3, turns: 4 };
/** A longer turn is left to its facts and its words. */
const MAX_TURN_CHARS = 400;

export interface Candidate {
  entry: StoredEntry;
  question?: Quote;
  features: Partial<NeedFeatures>;
}

export interface Search extends Pick<RankRequest, "store" | "filter"> {
  task: Task;
  kind: "task" | "question";
  found: Pick<Found, "items" | "query" | "threads">;
  /** The weights that pick the shortlist from what rows show. */
  screen: Partial<NeedFeatures>;
}

function shortlist(facts: readonly Fact[], { task, kind, found, screen }: Search) {
  const rows = facts.map(({ row }) => row);
  return rowFeatures(task, rows, found.threads)
    .map((features, at) => ({ fact: facts[at] as Fact, features, odds: oddsOf(screen, features) }))
    .filter(
      ({ features: { need, namedPerson, threadWords } }) =>
        need >= LEAST[kind] || namedPerson > 0 || threadWords > LEAST.threadWords,
    )
    .sort((a, b) => b.odds - a.odds || b.fact.row.seq - a.fact.row.seq)
    .slice(0, SHORTLIST)
    .map(({ fact, features }) => ({ entry: fromRow(fact.scope, fact.row), features }));
}

export async function candidatesFor(
  pool: readonly Fact[],
  search: Search,
): Promise<Record<"facts" | "turns", Candidate[]>> {
  const { task, kind, found } = search;
  const listed = shortlist(pool, search);
  const entries = listed.map(({ entry }) => entry);
  const isQuestion = kind === "question";
  const matches = found.items.flatMap(({ entry }) => (entry.kind === "message" && entry.role === "user" ? entry : []));
  const anchors = isQuestion ? [...entries, ...matches.slice(0, FOLLOWED.matches)] : entries;
  const exchanges = await exchangesAround(anchors, task, isQuestion ? FOLLOWED.turns : 0, search);

  const facts = listed.map(({ entry, features }) => {
    const context = contextFeatures(exchanges.get(identityOf(originOf(entry))), features.need);
    return { entry, features: { ...features, ...entryFeatures(entry, found.query), ...context } };
  });
  if (!isQuestion) return { facts, turns: [] };
  // An answer or a figure may be about anything. Other words that are far from the need have changed the subject.
  const short = [...exchanges.values()]
    .filter(({ entry }) => entry.text.length <= MAX_TURN_CHARS)
    .filter(({ entry, need, question }) => need >= LEAST.turn || question || /\d/.test(entry.text));
  const needs = [...listed.map(({ entry, features: { need } }) => ({ entry, need })), ...exchanges.values()];
  const bestOf = (some: typeof needs): number => Math.max(...some.map(({ need }) => need));
  const best = bestOf(needs);
  const turns = short.map((exchange) => {
    const { entry, question } = exchange;
    const drawn = entries.filter((fact) => originOf(fact).id === entry.id);
    const bestOfThread = bestOf(needs.filter((other) => other.entry.threadId === entry.threadId));
    const features = {
      ...turnFeatures(exchange, { drawn, best, bestOfThread }, task),
      ...entryFeatures(entry, found.query),
    };
    return { entry, question, features };
  });
  return { facts, turns };
}
