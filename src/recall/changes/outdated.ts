import type { StoredEntry } from "../../core/entries.js";
import { key } from "../../core/keys.js";
import { findEntries } from "../../core/reading.js";
import type { ScopeContext } from "../../core/runtime.js";
import { sentenceHash } from "../../core/tombstones.js";
import { PARAPHRASE } from "../../core/write/retract.js";
import {
  coverage,
  cutFromSummary,
  cutSentences,
  FIRST_PERSON,
  type Gist,
  gistOf,
} from "../../extractors/text/restating.js";
import { type Item, identityOf } from "../item.js";

/** How many superseded memories a text is compared with: from its own thread, and from anywhere. */
const POOL = { near: 60, anywhere: 30 };

export interface Staleness {
  context: ScopeContext;
  isStale(memory: StoredEntry): boolean;
  /** What else the query found, among which are the superseded memories that resemble the items. */
  found?: readonly Item[];
}

/** Summaries and the assistant repeat facts without being their source. */
const mayEcho = ({ kind, role }: StoredEntry): boolean => kind === "summary" || role === "assistant";

async function staleAround(entries: readonly StoredEntry[], staleness: Staleness): Promise<StoredEntry[]> {
  if (entries.length === 0) return [];
  const threads = [...new Set(entries.filter(mayEcho).flatMap(({ threadId }) => threadId ?? []))];
  const newest = { kinds: ["memory"], order: "newest" } as const;
  const echoed = [
    { ...newest, keys: [threads.map(key.staleFrom)], limit: POOL.near },
    { ...newest, keys: [[key.stale]], limit: POOL.anywhere },
  ];
  const stated = { kinds: ["memory"], keys: [entries.map(({ id }) => key.source(id))] };
  const read = await findEntries(staleness.context, stated, ...(threads.length > 0 ? echoed : []));
  const all = [...read.flat(), ...(staleness.found ?? []).map(({ entry }) => entry)].filter(staleness.isStale);
  return [...new Map(all.map((memory) => [identityOf(memory), memory])).values()];
}

interface Stale {
  memory: StoredEntry;
  readonly gist: Gist;
  formerValue?: readonly string[];
}

/** Whether the entry can be repeating the memory: it stands beside its source, or was said while it held. */
function isWithin(entry: StoredEntry, { sources = [], at, supersededAt, expiresAt = "" }: StoredEntry): boolean {
  const beside = sources.some(({ threadId }) => threadId === entry.threadId);
  const from = entry.kind === "summary" ? String(entry.metadata?.startedAt ?? entry.at) : entry.at;
  return from <= (supersededAt ?? expiresAt) && (beside || entry.at >= at);
}

/** The text without the sentences that state one of these memories, and the memory that the last of them states. */
function withoutStale({ entry, text }: Item, stale: readonly Stale[]): [string, StoredEntry | undefined] {
  const stated = new Map<string, StoredEntry>();
  for (const { memory } of stale) {
    const source = memory.scope === entry.scope ? memory.sources?.find(({ id }) => id === entry.id) : undefined;
    for (const hash of source?.sentences ?? []) stated.set(hash, memory);
  }
  const echoed = mayEcho(entry) ? stale.filter(({ memory }) => isWithin(entry, memory)) : [];
  // Asked for an attribute, any earlier sentence with its old value misleads: "About three years at Acme now."
  const valued = stale.filter(({ memory, formerValue }) => formerValue?.length && isWithin(entry, memory));
  if (stated.size + echoed.length + valued.length === 0) return [text, undefined];

  let outdated: StoredEntry | undefined;
  const isOutdated = (sentence: string, label?: string): boolean => {
    const said = gistOf(sentence);
    const speaker = label ?? (entry.role === "user" ? entry.speaker : undefined);
    const isOwn = ({ memory }: Stale): boolean =>
      speaker === undefined || (memory.speaker ?? speaker) === speaker || !FIRST_PERSON.test(sentence);
    const echoes = ({ gist }: Stale): boolean => gist.negated === said.negated && coverage(said, gist) >= PARAPHRASE;
    const namesValue = ({ formerValue = [] }: Stale): boolean => formerValue.every((term) => said.terms.has(term));
    const repeated = [...echoed.filter(echoes), ...valued.filter(namesValue)].find(isOwn);
    const memory = stated.get(sentenceHash(entry.id, sentence)) ?? repeated?.memory;
    outdated = memory ?? outdated;
    return memory !== undefined;
  };
  return [(entry.kind === "summary" ? cutFromSummary : cutSentences)(text, isOutdated), outdated];
}

/** For each item that is or states a stale memory: that memory, and what still holds of the item's text. */
export async function findOutdated(
  items: readonly Item[],
  staleness: Staleness,
): Promise<{ item: Item; outdated: StoredEntry; rest: string }[]> {
  const texts = items.map(({ entry }) => entry).filter(({ kind }) => kind !== "memory");
  const values = new Map(staleness.found?.map(({ entry, formerValue }) => [identityOf(entry), formerValue]));
  const stale = (await staleAround(texts, staleness)).map((memory): Stale => {
    let gist: Gist | undefined;
    return {
      memory,
      formerValue: values.get(identityOf(memory)),
      // Most are never compared with anything.
      get gist() {
        gist ??= gistOf(memory.text);
        return gist;
      },
    };
  });
  return items.flatMap((item) => {
    const { entry } = item;
    const [rest, outdated] =
      entry.kind === "memory" ? ["", staleness.isStale(entry) ? entry : undefined] : withoutStale(item, stale);
    return outdated ? { item, outdated, rest } : [];
  });
}
