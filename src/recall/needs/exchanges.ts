// People spread a fact over several turns, so the turns around a likely fact say what it is about, and may hold the rest.

import type { StoredEntry } from "../../core/entries.js";
import { readEntries } from "../../core/reading.js";
import { meaningOf, similarity } from "../../extractors/meaning/index.js";
import { questionIn } from "../block/questions.js";
import { narrow } from "../filter.js";
import { identityOf, type Quote } from "../item.js";
import type { RankRequest } from "../request.js";
import { originOf, turnsFrom } from "../turns.js";
import type { Task } from "./task.js";

/** One of a user's turns, with the question that it answers. */
export interface Exchange {
  entry: StoredEntry;
  question?: Quote;
  /** Their turns before and after this one. */
  before?: Exchange;
  after?: Exchange;
  /** The question and the start of the turn, and how near they lie to what the prompt needs. */
  text: string;
  need: number;
}

type Source = Pick<RankRequest, "store" | "filter">;

const TURNS_BEFORE = 3;
const READ_CHARS = 600;

function exchangeOf(entry: StoredEntry, last: StoredEntry | undefined, task: Task): Exchange {
  const asked = last?.seq === entry.seq - 1 ? questionIn(last, entry) : undefined;
  const text = `${asked ?? ""} ${entry.text.slice(0, READ_CHARS)}`;
  const question = last && asked ? { entry: last, text: asked } : undefined;
  return { entry, question, text, need: similarity(meaningOf(text), task.need) };
}

/** The exchanges in which some entries were said, those just before, and those up to `after` turns later, by identity. */
export async function exchangesAround(
  entries: readonly StoredEntry[],
  task: Task,
  after: number,
  { store, filter }: Source,
): Promise<Map<string, Exchange>> {
  const said = entries.filter(({ threadId }) => threadId !== undefined).map(originOf);
  const origins = await readEntries(
    store,
    [...new Set(said.map(({ scope }) => scope))].map((scope) => {
      const ids = said.flatMap((origin) => (origin.scope === scope ? origin.id : []));
      return { ...narrow(filter, { kinds: ["message"], ids }), scope };
    }),
  );
  const windows = await readEntries(
    store,
    origins
      .flat()
      .map((origin) => ({ ...narrow(filter, turnsFrom(origin, -TURNS_BEFORE, after)), scope: origin.scope })),
  );
  const found = new Map<string, Exchange>();
  // In order, so that a turn is first met in the window that shows most of what came before it.
  for (const turns of windows.sort(([a], [b]) => (a?.seq ?? 0) - (b?.seq ?? 0))) {
    const exchanges: Exchange[] = [];
    for (const [at, entry] of turns.entries()) {
      if (entry.role !== "user") continue;
      const exchange = found.get(identityOf(entry)) ?? exchangeOf(entry, turns[at - 1], task);
      exchange.before ??= exchanges.findLast((other) => other.entry.speaker === entry.speaker);
      if (exchange.before) exchange.before.after = exchange;
      found.set(identityOf(entry), exchange);
      exchanges.push(exchange);
    }
  }
  return found;
}
