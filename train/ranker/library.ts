import { createHash } from "node:crypto";
import { sqliteStore } from "../../src/adapters/stores/sqlite/index.js";
import { STATE_ID, stateOf } from "../../src/core/bookkeeping.js";
import { embedTexts } from "../../src/core/vectors.js";
import { createMemory, type Embedder, type EntryKind } from "../../src/index.js";
import type { RankRequest } from "../../src/recall/request.js";
import { cacheFile, fingerprintOf } from "./cache.js";
import type { Ask, LabelledScope } from "./scopes.js";

const NOTES_AT = "2025-03-01T12:00:00Z";

export const nowOf = ({ sessions }: LabelledScope, ask: Ask): string => ask.now ?? sessions.at(-1)?.at ?? NOTES_AT;

/** The labelled scopes, stored through the public API. The files are kept until what is extracted may have changed. */
export class Library {
  readonly store;
  readonly memory;
  private readonly names = new Map<LabelledScope, string>();

  constructor(private readonly embedder?: Embedder) {
    this.store = sqliteStore(cacheFile(embedder ? "embedded" : "words", fingerprintOf(["src/extractors"])));
    this.memory = createMemory({ store: this.store, embedder, background: false, clock: () => new Date(NOTES_AT) });
  }

  /** A scope is named by its contents, so it is stored again when they change. */
  async open(labelled: LabelledScope) {
    const { sessions, notes } = labelled;
    const known = this.names.get(labelled);
    const name =
      known ??
      createHash("md5")
        .update(JSON.stringify([sessions, notes]))
        .digest("hex");
    const scope = this.memory.scope(name);
    const isStored = async () =>
      (await scope.threads.list({ limit: 1000 })).items.length >=
      new Set(sessions.flatMap(({ id, turns }) => (turns.length > 0 ? id : []))).size;
    if (known) return scope;
    if (!(await isStored())) {
      for (const { id, at, turns } of sessions)
        await scope.observe({ threadId: id, messages: turns.map((turn) => ({ ...turn, at })) });
    }
    for (const { id } of labelled.digested ? sessions : []) await scope.digest(id);
    for (const note of notes) await scope.remember(note);
    if (this.embedder) await this.memory.flush();
    this.names.set(labelled, name);
    return scope;
  }

  /** What `search` and `recall` would ask of the ranker. */
  async request(
    labelled: LabelledScope,
    ask: Ask,
    kinds: EntryKind[],
    mode: RankRequest["mode"],
  ): Promise<RankRequest> {
    const { store, embedder } = this;
    const { name } = await this.open(labelled);
    const { results } = await store.read([{ scope: name, ids: [STATE_ID] }]);
    const { signal } = new AbortController();
    return {
      ...{ store, scopes: [name], speakers: stateOf(results[0]?.[0]).speakers, query: ask.text, mode },
      ...{ filter: { kinds }, limit: 10, now: Date.parse(nowOf(labelled, ask)), timeZone: "UTC" },
      embed: embedder && {
        id: embedder.id,
        until: performance.now() + 600_000,
        query: async (text) => (await embedTexts(embedder, [text], { purpose: "query", signal }))[0],
      },
      onFault(error) {
        throw error;
      },
    };
  }
}
