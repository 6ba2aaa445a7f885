import { extended } from "../../extractors/extended.js";
import { ANALYSER_ID } from "../../extractors/text/terms.js";
import { ENTRY_KINDS } from "../api/records.js";
import { type ScopeState, STATE_ID, stateOf, stateRow } from "../bookkeeping.js";
import { claimsIn } from "../claims/reading.js";
import { fromRow, type StoredEntry, toRow } from "../entries.js";
import type { Query } from "../reading.js";
import type { ScopeContext } from "../runtime.js";
import type { Changes, Row } from "../store.js";

const MAX_SPEAKERS = 500;

/**
 * One attempt at a write: what it read, and what it will commit. An entry is decoded once, so every step sees and
 * changes the same object. Queries find what is stored, less what the draft removed; they do not find new entries.
 */
export class Draft {
  /** Set when deleted text must also leave the disk. */
  scrub = false;
  series?: Changes["series"];
  /** Set to drop all that the scope held before. */
  clear = false;
  readonly now: number;
  readonly saved = new Set<StoredEntry>();
  state: ScopeState = stateOf(undefined);

  private revision?: string;
  private storedState?: string;
  private readonly entries = new Map<string, StoredEntry>();
  private readonly rows = new Map<string, Row>();
  private readonly removed = new Set<string>();

  constructor(readonly context: ScopeContext) {
    this.now = context.runtime.now();
  }

  /** The first read also fetches the scope's state, and fixes the revision that the commit will expect. */
  async read(...queries: Query[]): Promise<Row[][]> {
    return this.readAll(queries);
  }

  async readAll(queries: readonly Query[]): Promise<Row[][]> {
    const first = this.revision === undefined;
    const all = first ? [...queries, { ids: [STATE_ID] }] : queries;
    if (all.length === 0) return [];
    const { runtime, name: scope } = this.context;
    const { revision, results } = await runtime.store.read(all.map((query) => extended(query, { scope })));
    if (first) {
      const row = results.pop()?.[0];
      this.revision = revision;
      this.state = stateOf(row);
      this.storedState = row?.data;
    }
    return results;
  }

  /** The rows with these ids as they would be after the commit, by id. Not for entries that the draft has saved. */
  async rowsById(ids: readonly string[]): Promise<Map<string, Row>> {
    const [stored = []] = await this.read({ ids: [...new Set(ids)] });
    const current = [...stored, ...ids.flatMap((id) => this.rows.get(id) ?? [])];
    return new Map(current.filter((row) => !this.removed.has(row.id)).map((row) => [row.id, row]));
  }

  adopt(row: Row): StoredEntry {
    const entry = this.entries.get(row.id) ?? fromRow(this.context.name, row);
    this.entries.set(row.id, entry);
    return entry;
  }

  async findAll(queries: readonly Query[]): Promise<StoredEntry[][]> {
    const results = await this.readAll(queries.map((query) => extended(query, { kinds: query.kinds ?? ENTRY_KINDS })));
    return results.map((rows) => rows.filter((row) => !this.removed.has(row.id)).map((row) => this.adopt(row)));
  }

  async find(query: Query): Promise<StoredEntry[]> {
    return (await this.findAll([query]))[0] ?? [];
  }

  /** The memories that have any of these keys. */
  async memoriesWith(keys: readonly string[]): Promise<StoredEntry[]> {
    return keys.length > 0 ? this.find({ kinds: ["memory"], keys: [[...new Set(keys)]] }) : [];
  }

  /** The entries with these ids, new ones included. */
  async load(ids: readonly string[]): Promise<StoredEntry[]> {
    const wanted = [...new Set(ids)];
    const missing = wanted.filter((id) => !this.entries.has(id));
    if (missing.length > 0) await this.find({ ids: missing });
    return wanted.flatMap((id) => (this.removed.has(id) ? [] : (this.entries.get(id) ?? [])));
  }

  save(entry: StoredEntry): void {
    const replaced = this.entries.get(entry.id);
    if (replaced) this.saved.delete(replaced);
    this.entries.set(entry.id, entry);
    this.saved.add(entry);
    this.removed.delete(entry.id);
    if (entry.kind === "passage") this.state.hasDocuments = true;
    if (entry.supersededAt || entry.expiresAt || entry.links?.some(({ type }) => type === "challenges"))
      this.state.hasRevisions = true;
    if (entry.kind === "memory") entry.claims = claimsIn(entry);
    const isEnding = entry.claims?.some(({ attribute }) => attribute === "*");
    if (isEnding && entry.at > (this.state.lastEndingAt ?? "")) this.state.lastEndingAt = entry.at;
    const { speakers } = this.state;
    if (entry.speaker !== undefined && !speakers.includes(entry.speaker)) {
      this.state.speakers = [...speakers, entry.speaker].slice(-MAX_SPEAKERS);
    }
  }

  put(row: Row): void {
    this.rows.set(row.id, row);
    this.removed.delete(row.id);
  }

  remove(id: string): void {
    const entry = this.entries.get(id);
    if (entry) this.saved.delete(entry);
    this.rows.delete(id);
    this.removed.add(id);
  }

  isRemoved(id: string): boolean {
    return this.removed.has(id);
  }

  get isOutdated(): boolean {
    return this.state.analyser !== ANALYSER_ID;
  }

  /** Gives false if another writer got there first. */
  async commit(): Promise<boolean> {
    if (this.revision === undefined) throw new Error("A draft must read before it commits");
    const put = [...[...this.saved].map(toRow), ...this.rows.values()];
    const state = stateRow(this.state);
    const needsState = this.storedState === undefined ? this.saved.size > 0 : state.data !== this.storedState;
    if (needsState && !this.clear) put.push(state);
    if (put.length === 0 && this.removed.size === 0 && !this.clear) return true;
    const changes: Changes = { put, delete: [...this.removed], clear: this.clear, scrub: this.scrub };
    if (this.series) changes.series = this.series;
    return this.context.runtime.store.commit(this.context.name, changes, this.revision);
  }
}
