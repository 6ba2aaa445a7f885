import type { Matches, Row, RowFilter } from "../../../core/store.js";
import type { Database } from "./database.js";
import { postings } from "./indexes.js";
import { load, passing } from "./load.js";
import { findScope } from "./records.js";
import { indexedRids } from "./select.js";
import { heaviest, type Weighted, weigh } from "./weigh.js";

/** An index is walked for at most this share of the candidates, so a walk that is given up has cost little. */
const WALK_SHARE = 0.5;

/** The candidates that pass a filter which refuses most. If its index holds few rows, only those are tried. */
function passingAmong(db: Database, sid: number, { rids }: Weighted, filter: RowFilter): Set<number> {
  const indexed = indexedRids(db, sid, filter, Math.ceil(WALK_SHARE * rids.length));
  const possible = indexed && new Set(indexed);
  return new Set(passing(db, possible ? rids.filter((rid) => possible.has(rid)) : rids, filter));
}

/** Tries the heaviest candidates on the filter. If it refuses most, it is quicker to try them all in rowid order. */
function loadBest(db: Database, sid: number, candidates: Weighted, filter: RowFilter, limit: number): Row[] {
  const total = candidates.rids.length;
  let found: Row[] = [];
  let tried = 0;
  let count = Math.ceil(1.25 * limit);
  do {
    found = found.concat(load(db, heaviest(candidates, count).slice(tried), filter, limit - found.length));
    if (found.length >= limit || count >= total) return found;
    tried = count;
    count = Math.ceil((2 * tried * limit) / found.length);
  } while (count < total / 2);
  const passed = passingAmong(db, sid, candidates, filter);
  return found.concat(load(db, heaviest(candidates, limit, passed).slice(found.length), {}, limit));
}

/** FTS5 gives only the postings. Its own `bm25()` counts over all scopes, and costs more than weighing them here. */
export function matchRows(
  db: Database,
  scope: string,
  { terms, filter, limit }: { terms: readonly string[]; filter: RowFilter; limit: number },
): Matches {
  const { sid, rowCount, termCount } = findScope(db, scope);
  const lists = terms.map((term) => postings(db, sid, term));
  const rows = loadBest(db, sid, weigh(lists, rowCount), filter, limit);
  return { rows, frequencies: lists.map((list) => list.length), rowCount, termCount };
}
