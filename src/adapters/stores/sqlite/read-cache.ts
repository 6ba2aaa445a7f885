import { Lately } from "../../../core/lately.js";
import type { Row } from "../../../core/store.js";

/** The most that is kept: characters of rows, and rowids of postings. Each comes to a few megabytes. */
const MAX = { rowChars: 6_000_000, postings: 1_000_000 };
/** What a list costs besides its rowids, in rowids. */
const LIST_OVERHEAD = 16;

/**
 * What one connection has read lately. It is never stale: the connection's own writes keep it in step, and a rollback
 * or a commit by any other connection empties it.
 */
export class ReadCache {
  /** By rowid. */
  readonly rows = new Lately<number, Row>(MAX.rowChars, ({ text, terms, keys, data }) =>
    keys.reduce((chars, key) => chars + key.length, text.length + terms.length + data.length),
  );
  /** For a term's token, its rowids, ascending. */
  readonly postings = new Lately<string, number[]>(MAX.postings, (rids) => rids.length + LIST_OVERHEAD);
  private version: number | undefined;

  /** Takes SQLite's `data_version` at the start of each read. */
  follow(version: number): void {
    if (version !== this.version) this.clear();
    this.version = version;
  }

  /** Notes that a row was indexed under a token. */
  addPosting(token: string, rid: number): void {
    const rids = this.postings.peek(token);
    const last = rids?.at(-1) ?? 0;
    if (!rids || rid === last) return;
    if (rid < last) this.postings.delete(token);
    else {
      rids.push(rid);
      this.postings.grow(1);
    }
  }

  clear(): void {
    this.rows.clear();
    this.postings.clear();
  }
}
