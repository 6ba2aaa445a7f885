import { extended } from "../../extractors/extended.js";
import { termsOf } from "../../extractors/text/terms.js";
import { keysIn } from "../../extractors/text/words.js";
import { aliasesOf, endedBy } from "../claims/aliases.js";
import { changedCategory, tellsOfChange } from "../claims/likeliest.js";
import { attributeWords, claimsIn } from "../claims/reading.js";
import { endingTopic, soughtTopics, topicKeys } from "../claims/topics.js";
import type { StoredEntry } from "../entries.js";
import { key } from "../keys.js";
import { oldestFirst, type Query } from "../reading.js";
import type { ScopeContext } from "../runtime.js";
import { meets, reachOf } from "./apart.js";
import type { Draft } from "./draft.js";

/** How many memories on each of its topics a statement is compared with. It keeps the cost of a write flat. */
const PER_TOPIC = 12;
/** The same for an ending, which bears on all that was said of someone. */
export const PER_ENDING = 40;
const MAX_WORDS = 40;
/** In a scope that is not reindexed yet, how many memories are found by a statement's words in place of its topics. */
const BY_WORDS = 40;

const wordsIn = ({ text }: StoredEntry): string[] => [...new Set(keysIn(text.slice(0, 1000)))].slice(0, MAX_WORDS);
const termsIn = (text: string): string[] => [...new Set(termsOf(text.slice(0, 1000)))].slice(0, MAX_WORDS);

/** The terms by which a change finds what it may bear on: all of its own, or those of the thing that it ends. */
function changedTerms(statement: StoredEntry): string[] {
  return termsIn([...endedBy(statement), ...(tellsOfChange(statement) ? [statement.text] : [])].join(" "));
}

/** Only in memory: the topic of what has a term that a new change has too. */
const mentionTopic = (word: string): string => `~${word}`;
/** Only in memory: the topic of all that is in one category. */
const categoryTopic = (category = ""): string => `#${category}`;

/** The memories that new statements may bear on: those stored around their times, and those that the draft adds. */
export class Neighbours {
  /** By topic, oldest first. */
  private readonly members = new Map<string, StoredEntry[]>();
  /** The terms of the new changes. */
  private readonly changed = new Set<string>();

  /** For each new ending, the other terms for whom it is about. */
  private readonly aliases = new Map<StoredEntry, string[]>();

  private constructor(private readonly context: ScopeContext) {}

  /** Reads in one round trip, and in more for a change or an import of the past. */
  static async of(draft: Draft, statements: readonly StoredEntry[]): Promise<Neighbours> {
    const neighbours = new Neighbours(draft.context);
    if (statements.length === 0) return neighbours;
    for (const word of statements.flatMap(changedTerms)) neighbours.changed.add(word);
    const load = async (queries: (Query & { topic: string })[]): Promise<StoredEntry[][]> => {
      const found = await draft.findAll(
        queries.map(({ topic, ...query }) =>
          extended(query, { kinds: ["memory"], keys: [[key.topic(topic)], ...(query.keys ?? [])], limit: PER_TOPIC }),
        ),
      );
      for (const [index, { topic }] of queries.entries()) {
        for (const memory of found[index] ?? []) neighbours.add(memory, [topic]);
      }
      return found;
    };

    const sought = new Map<string, { query: Query & { topic: string }; saidAt: Set<string> }>();
    for (const statement of statements) {
      const { name, filter } = reachOf(draft.context, statement);
      for (const topic of soughtTopics(statement)) {
        const { saidAt = new Set<string>() } = sought.get(name + topic) ?? {};
        sought.set(name + topic, { query: { topic, ...filter }, saidAt: saidAt.add(statement.at) });
      }
    }
    const newest = await load([...sought.values()].map(({ query }) => ({ order: "newest", ...query })));
    // A statement that is older than all of the newest needs the memories of its own time.
    const around = [...sought.values()].flatMap(({ query, saidAt }, index) => {
      const oldestLoaded = newest[index]?.[PER_TOPIC - 1]?.at ?? "";
      return [...saidAt]
        .filter((at) => at < oldestLoaded)
        .flatMap((at) => [
          { ...query, order: "newest", to: Date.parse(at) } as const,
          { ...query, order: "oldest", from: Date.parse(at) + 1 } as const,
        ]);
    });
    if (around.length > 0) await load(around);
    const found = [...(await foundByWords(draft, statements)), ...(await foundByCategory(draft, statements))];
    for (const ending of statements.filter((statement) => endedBy(statement).length > 0)) {
      const naming = await matching(draft, ending, termsIn(endedBy(ending).join(" ")), PER_ENDING);
      const aliases = termsIn(aliasesOf(ending, [...naming, ...statements]).join(" "));
      neighbours.aliases.set(ending, aliases);
      for (const word of aliases) neighbours.changed.add(word);
      found.push(...naming, ...(await matching(draft, ending, aliases, PER_ENDING)));
    }
    for (const memory of found) neighbours.add(memory);
    return neighbours;
  }

  private topicsOf(memory: StoredEntry): string[] {
    const mentioned =
      this.changed.size > 0
        ? termsIn([memory.text, ...claimsIn(memory).map(({ value }) => value)].join(" ")).filter((word) =>
            this.changed.has(word),
          )
        : [];
    return [...topicKeys(memory), ...mentioned.map(mentionTopic), categoryTopic(memory.category)];
  }

  add(memory: StoredEntry, topics = this.topicsOf(memory)): void {
    for (const topic of topics) {
      const members = this.members.get(topic) ?? [];
      this.members.set(topic, members);
      const place = countWhile(members, (member) => oldestFirst(member, memory) < 0);
      if (members[place] !== memory) members.splice(place, 0, memory);
    }
  }

  /** The memories on a statement's topics that were said closest before and after it, oldest first. */
  around(statement: StoredEntry): StoredEntry[] {
    const topics = [
      ...soughtTopics(statement),
      ...[...changedTerms(statement), ...(this.aliases.get(statement) ?? [])].map(mentionTopic),
      ...wordsIn(statement).map(endingTopic),
    ];
    return this.closest(statement, topics, this.aliases.has(statement) ? PER_ENDING : PER_TOPIC);
  }

  /** The same for its category, if it tells of a change to one that has one value. */
  peersOf(statement: StoredEntry): StoredEntry[] {
    const category = changedCategory(statement);
    return category ? this.closest(statement, [categoryTopic(category)], PER_TOPIC) : [];
  }

  private closest(statement: StoredEntry, topics: string[], count: number): StoredEntry[] {
    const canMeet = meets(this.context, statement);
    const closest = topics.flatMap((topic) => {
      const members = this.members.get(topic) ?? [];
      const place = countWhile(members, ({ at }) => at <= statement.at);
      return [...firstMet(members, place - 1, -1, count, canMeet), ...firstMet(members, place, 1, count, canMeet)];
    });
    return [...new Set(closest)].sort(oldestFirst);
  }
}

/** What no topic leads to: memories that share words with a change, later endings, and memories that have no claims yet. */
async function foundByWords(draft: Draft, statements: readonly StoredEntry[]): Promise<StoredEntry[]> {
  const found = await draft.findAll(
    statements
      .filter(({ at }) => at < (draft.state.lastEndingAt ?? ""))
      .map((statement) => ({
        kinds: ["memory"],
        keys: [wordsIn(statement).map((word) => key.topic(endingTopic(word)))],
        from: Date.parse(statement.at) + 1,
        limit: PER_TOPIC,
      })),
  );
  for (const statement of statements) {
    const terms = draft.isOutdated
      ? termsIn(`${attributeWords(statement)} ${statement.text}`)
      : changedTerms(statement);
    found.push(await matching(draft, statement, terms, draft.isOutdated ? BY_WORDS : PER_TOPIC));
  }
  return found.flat();
}

/** The memories with any of these terms that held when a statement was made. */
async function matching(draft: Draft, statement: StoredEntry, terms: string[], limit: number): Promise<StoredEntry[]> {
  if (terms.length === 0) return [];
  const { runtime, name } = draft.context;
  const filter = extended(reachOf(draft.context, statement).filter, {
    kinds: ["memory"],
    currentAt: Date.parse(statement.at),
  });
  const { rows } = await runtime.store.match(name, { terms, filter, limit });
  return rows.filter(({ id }) => !draft.isRemoved(id)).map((row) => draft.adopt(row));
}

/** The last memories of home, work or diet before a change to it. */
async function foundByCategory(draft: Draft, statements: readonly StoredEntry[]): Promise<StoredEntry[]> {
  const queries = statements.flatMap((statement): Query | [] => {
    const category = changedCategory(statement);
    if (!category) return [];
    const { filter } = reachOf(draft.context, statement);
    const keys = [[key.category(category)], ...(filter.keys ?? [])];
    return { ...filter, kinds: ["memory"], keys, order: "newest", to: Date.parse(statement.at), limit: PER_TOPIC };
  });
  return queries.length > 0 ? (await draft.findAll(queries)).flat() : [];
}

/** The first few members that pass, going one way from a place. */
function firstMet(
  members: readonly StoredEntry[],
  from: number,
  step: 1 | -1,
  count: number,
  passes: (member: StoredEntry) => boolean,
): StoredEntry[] {
  const met: StoredEntry[] = [];
  for (let place = from, member = members[place]; member && met.length < count; member = members[place]) {
    if (passes(member)) met.push(member);
    place += step;
  }
  return met;
}

/** How many members pass a test that holds for a first part of them and for none after it. */
function countWhile(members: readonly StoredEntry[], passes: (member: StoredEntry) => boolean): number {
  let [low, high] = [0, members.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(members[middle] as StoredEntry)) low = middle + 1;
    else high = middle;
  }
  return low;
}
