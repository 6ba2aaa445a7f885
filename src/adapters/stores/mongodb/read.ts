import type { Row, RowQuery } from "../../../core/store.js";
import { comparators } from "../memory/query.js";
import { toRow } from "./documents.js";
import { chunksOf, type MongoCollection } from "./driver.js";
import { labels } from "./labels.js";
import { isEmpty, matchStage, queryPipeline, SORTS } from "./queries.js";
import { snapshot, snapshotRows } from "./snapshot.js";

type Position = Pick<Row, "at" | "seq" | "id">;
type Answers = Map<RowQuery, Row[]>;

/** A command may have 16 MB. */
const COMMAND_CHARS = 2_000_000;
/** Atlas's free and Flex clusters allow a pipeline 50 stages, and a snapshot takes three for itself. */
const COMMAND_QUERIES = 47;
/** From this many alike lookups by key, two commands for all of them cost less than a pipeline for each. */
const MERGE_FROM = 16;
const MERGED_QUERIES = 1000;

function* commandsOf(queries: readonly RowQuery[]): Generator<RowQuery[]> {
  let command: RowQuery[] = [];
  let chars = 0;
  for (const query of queries) {
    const size = JSON.stringify(query).length;
    if (command.length === COMMAND_QUERIES || (command.length > 0 && chars + size > COMMAND_CHARS)) {
      yield command;
      [command, chars] = [[], 0];
    }
    command.push(query);
    chars += size;
  }
  if (command.length > 0) yield command;
}

/** Answers each query with a pipeline of its own, and gives the scope's revision as the first command saw it. */
async function answerEach(collection: MongoCollection, scope: string, queries: RowQuery[], answers: Answers) {
  let revision: string | undefined;
  for (const command of commandsOf(queries)) {
    const scopes = [...new Set([scope, ...command.map((query) => query.scope)])];
    const { heads, results } = await snapshotRows(collection, scopes, command.map(queryPipeline));
    revision ??= heads.get(scope)?.revision ?? "";
    for (const [index, query] of command.entries()) {
      answers.set(query, results[index]?.map(toRow).sort(comparators[query.order ?? "oldest"]) ?? []);
    }
  }
  return revision;
}

/** Groups the queries that differ only in their one list of keys. */
function alikeLookups(queries: readonly RowQuery[]): RowQuery[][] {
  const groups = new Map<string, RowQuery[]>();
  for (const query of queries) {
    const { keys, ...rest } = query;
    if (keys?.length !== 1 || rest.ids || rest.offset || !(Number(rest.limit) <= 1000)) continue;
    const shape = JSON.stringify(rest);
    if (!groups.get(shape)?.push(query)) groups.set(shape, [query]);
  }
  return [...groups.values()].flatMap((group) => (group.length < MERGE_FROM ? [] : chunksOf(group, MERGED_QUERIES)));
}

/**
 * A query's first rows are among the first rows of its keys. So one command finds those for every key, and another
 * fetches the rows that were chosen. If a commit comes between the two, the queries stay unanswered.
 */
async function answerMerged(collection: MongoCollection, queries: RowQuery[], answers: Answers): Promise<string> {
  const shape = queries[0] as RowQuery;
  const { scope, order = "oldest", limit } = shape;
  const keysOf = (query: RowQuery): readonly string[] => query.keys?.[0] ?? [];
  const keys = [...new Set(queries.flatMap(keysOf))];
  const output = { at: "$at", seq: "$seq", id: "$id" };
  const { heads, results } = await snapshot<{ _id: string; first: Position[] }>(
    collection,
    [scope],
    [
      [
        matchStage({ ...shape, keys: [keys] }),
        { $project: { at: 1, seq: 1, id: 1, keys: labels("keys") } },
        { $unwind: "$keys" },
        { $match: { keys: { $in: keys } } },
        { $group: { _id: "$keys", first: { $topN: { n: limit, sortBy: SORTS[order], output } } } },
      ],
    ],
  );
  const revision = heads.get(scope)?.revision ?? "";
  const firstByKey = new Map(results.flat().map(({ _id, first }) => [_id, first]));
  const chosen = queries.map((query) => {
    const positions = keysOf(query).flatMap((key) => firstByKey.get(key) ?? []);
    return [...new Set(positions.sort(comparators[order]).map(({ id }) => id))].slice(0, limit);
  });

  const rows = new Map<string, Row>();
  for (const ids of chunksOf([...new Set(chosen.flat())], 20_000)) {
    const fetched = await snapshotRows(collection, [scope], [queryPipeline({ scope, ids })]);
    if (fetched.heads.get(scope)?.revision !== revision) return revision;
    for (const document of fetched.results.flat()) rows.set(document.id, toRow(document));
  }
  const copyOf = (row: Row | undefined): Row[] => (row ? [{ ...row, keys: [...row.keys] }] : []);
  for (const [index, query] of queries.entries()) {
    answers.set(query, chosen[index]?.flatMap((id) => copyOf(rows.get(id))) ?? []);
  }
  return revision;
}

export async function read(collection: MongoCollection, queries: readonly RowQuery[]) {
  const scope = queries[0]?.scope;
  if (scope === undefined) return { revision: "", results: [] };
  const answers: Answers = new Map();
  const asked = queries.filter((query) => !isEmpty(query));
  let revision: string | undefined;
  for (const group of alikeLookups(asked.filter((query) => query.scope === scope))) {
    const seen = await answerMerged(collection, group, answers);
    revision ??= seen;
  }
  const rest = asked.filter((query) => !answers.has(query));
  const seen = await answerEach(collection, scope, rest, answers);
  revision ??= seen ?? (await snapshot(collection, [scope], [])).heads.get(scope)?.revision ?? "";
  return { revision, results: queries.map((query) => answers.get(query) ?? []) };
}
