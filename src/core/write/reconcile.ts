import type { RememberResult } from "../api/scope.js";
import { aboutTheSame, endedBy } from "../claims/aliases.js";
import { corrects, likeliestChanged } from "../claims/likeliest.js";
import { relate } from "../claims/relate.js";
import type { StoredEntry } from "../entries.js";
import { newMemoryId } from "../ids.js";
import { oldestFirst } from "../reading.js";
import { stamp } from "../time.js";
import { inheritLabels, repeatsWithOtherMetadata } from "./apart.js";
import type { Draft } from "./draft.js";
import { neverOverlap, onlyInterrupts, renewedExpiry } from "./expiry.js";
import { Neighbours, PER_ENDING } from "./neighbours.js";
import { setClaims } from "./stated.js";
import { link, setSources, supersede, unlink } from "./versions.js";

const MAX_SIDE_LINKS = 4;
const PAIR = /^[^:=,]{2,50}(?:: |=)/;

/** The memories that a statement replaces on its author's word, whatever their claims. */
export type Replacements = ReadonlyMap<StoredEntry, readonly StoredEntry[]>;

export interface Outcome {
  status: RememberResult["status"];
  memory: StoredEntry;
}

/** A known memory, and how the later of it and the statement bears on the earlier. */
interface Related {
  memory: StoredEntry;
  relation: NonNullable<ReturnType<typeof relate>>;
}

const lastSaid = ({ at, confirmedAt = at }: StoredEntry): string => confirmedAt;

const shareSource = (a: StoredEntry, b: StoredEntry): boolean =>
  a.sources?.some(({ id }) => id === b.sources?.[0]?.id) ?? false;

function merge(draft: Draft, known: StoredEntry, statement: StoredEntry): void {
  const added = statement.sources ?? [];
  const kept = (known.sources ?? []).filter((source) => !added.some(({ id }) => id === source.id));
  const sameSource = known.sources?.find(({ id }) => id === added[0]?.id);
  const sources = added.map((source) =>
    sameSource?.sentences
      ? { ...source, sentences: [...new Set([...sameSource.sentences, ...(source.sentences ?? [])])] }
      : source,
  );
  const earlier = statement.at < known.at;
  setSources(known, earlier ? [...sources, ...kept] : [...kept, ...sources]);
  if (known.documentId === statement.documentId) known.source ??= statement.source;
  const last = [lastSaid(known), statement.at].sort().at(-1);
  if (earlier) known.at = statement.at;
  known.confirmedAt = last === known.at ? undefined : last;
  inheritLabels(known, statement);
  known.expiresAt = renewedExpiry(known, statement);
  known.explicit ||= statement.explicit;
  if (statement.ownClaims) Object.assign(known, { claims: statement.claims, ownClaims: true });
  draft.save(known);
}

/** Splits off what was said of a memory after a time, as a version of its own: Ghent, Porto, Ghent is three. */
function splitAfter(draft: Draft, memory: StoredEntry, at: string): StoredEntry | undefined {
  if (lastSaid(memory) <= at) return undefined;
  const { sources = [] } = memory;
  const earlier = sources.filter((source) => source.at <= at);
  const later = sources.filter((source) => source.at > at);
  const [firstSaid = at] = [lastSaid(memory), ...later.map((source) => source.at)].sort();
  const revived = { ...memory, id: newMemoryId(), seq: stamp(), at: firstSaid, links: undefined };
  setSources(revived, later);
  setSources(memory, earlier);
  memory.confirmedAt = earlier
    .flatMap((source) => (source.at > memory.at ? source.at : []))
    .sort()
    .at(-1);
  draft.save(revived);
  return revived;
}

/** The items of one list or document stand side by side: their order on the page is not an order in time. */
function areSiblings(statement: StoredEntry, memory: StoredEntry): boolean {
  if (statement.at !== memory.at || statement.recordedAt !== memory.recordedAt) return false;
  const sameDocument = statement.documentId !== undefined && statement.documentId === memory.documentId;
  return sameDocument || (shareSource(memory, statement) && PAIR.test(statement.text));
}

/** The memories that held when the statement was made, and that it bears on. */
function heldAt(statement: StoredEntry, known: readonly StoredEntry[], named: readonly StoredEntry[]): Related[] {
  return [...new Set([...known, ...named])].flatMap((memory): Related | [] => {
    const held = memory.at <= statement.at && (memory.supersededAt === undefined || memory.supersededAt > statement.at);
    const relation = held && relate(statement, memory);
    if (held && relation !== "duplicate" && (named.includes(memory) || corrects(statement, memory)))
      return { memory, relation: "replaces" };
    return !relation ||
      (relation === "replaces" && (areSiblings(statement, memory) || onlyInterrupts(statement, memory)))
      ? []
      : { memory, relation };
  });
}

/**
 * The memory that this very message has stated before, as when it is edited or read again by a model. It may be
 * superseded at the same instant, and must not come back as news. An edit has left it without sources.
 */
function statedBefore(statement: StoredEntry, known: readonly StoredEntry[]): StoredEntry | undefined {
  const isOwn = (memory: StoredEntry) => (memory.sources ? shareSource(memory, statement) : !memory.explicit);
  return known.find(
    (memory) =>
      memory.supersededAt === statement.at &&
      statement.sources &&
      isOwn(memory) &&
      relate(statement, memory) === "duplicate",
  );
}

/** Opens a gap after each replaced memory, and gives the versions that now follow the statement. */
async function makeRoom(
  draft: Draft,
  statement: StoredEntry,
  replaced: StoredEntry[],
  neighbours: Neighbours,
): Promise<StoredEntry[]> {
  const following: StoredEntry[] = [];
  for (const old of replaced) {
    const [successor] = await draft.load(old.supersededBy ? [old.supersededBy] : []);
    if (successor) unlink(draft, successor, old.id);
    const revived = splitAfter(draft, old, statement.at);
    if (revived && successor) link(draft, successor, "replaces", revived);
    if (revived) neighbours.add(revived);
    const next = revived ?? successor;
    if (next) following.push(next);
    // The successor was forgotten, but the time at which it took over still ends this version.
    else if (old.supersededAt) statement.supersededAt = old.supersededAt;
  }
  return following;
}

const isSideLink = (related: Related): related is Related & { relation: "enriches" | "confirms" | "challenges" } =>
  related.relation !== "duplicate" && related.relation !== "replaces";

/** Links a new memory to the closest of those that it stands beside. Challenges come first, as recall needs them. */
function linkSideways(draft: Draft, statement: StoredEntry, before: Related[], after: Related[]): void {
  const closest = (related: Related[], count = MAX_SIDE_LINKS) =>
    related
      .filter(isSideLink)
      .sort((a, b) => Number(b.relation === "challenges") - Number(a.relation === "challenges"))
      .filter(({ relation }, index) => index < (relation === "challenges" ? count : MAX_SIDE_LINKS));
  const reach = endedBy(statement).length > 0 ? PER_ENDING : MAX_SIDE_LINKS;
  for (const { memory, relation } of closest(before.toReversed(), reach)) link(draft, statement, relation, memory);
  for (const { memory, relation } of closest(after)) link(draft, memory, relation, statement);
}

/** Puts one statement among the memories on its topics, by when it was said. */
async function place(
  draft: Draft,
  statement: StoredEntry,
  neighbours: Neighbours,
  named: readonly StoredEntry[] = [],
): Promise<Outcome> {
  const known = neighbours
    .around(statement)
    .filter((memory) => !neverOverlap(statement, memory) && !repeatsWithOtherMetadata(statement, memory));
  const held = heldAt(statement, known, named);
  const replaced = held.filter(({ relation }) => relation === "replaces").map(({ memory }) => memory);
  const repeated = held.find(({ relation }) => relation === "duplicate")?.memory;
  // "Paid", "not paid", "paid now": a repeat that settles a dispute is a new version.
  const knowsMore = named.length > 0 || statement.ownClaims;
  const settles = repeated && replaced.some(({ at }) => at > (knowsMore ? repeated.at : lastSaid(repeated)));
  const same = settles ? undefined : (repeated ?? statedBefore(statement, known));
  if (same) {
    merge(draft, same, statement);
    if (knowsMore) neighbours.add(same);
    if (knowsMore && same === repeated) {
      for (const old of replaced) if (!old.supersededAt) supersede(draft, old, same);
    }
    return { status: "duplicate", memory: same };
  }
  if (repeated) replaced.push(repeated);

  // Before anything is superseded, as that may be the memory which gives the name.
  const alsoEnded = endedBy(statement).length > 0 ? aboutTheSame(statement, known) : [];
  const following = await makeRoom(draft, statement, replaced, neighbours);
  const later = [...new Set([...known.filter(({ at }) => at > statement.at), ...following])].sort(oldestFirst);
  const afterwards = later.flatMap((memory) => {
    const relation = relate(memory, statement);
    return !relation || (relation === "replaces" && onlyInterrupts(memory, statement)) ? [] : { memory, relation };
  });
  const end = afterwards.findIndex((related) => !isSideLink(related));
  const next = afterwards[end];
  const memory = next?.relation === "duplicate" ? next.memory : statement;
  if (memory === statement) draft.save(statement);
  else merge(draft, memory, statement);
  neighbours.add(memory);
  if (next?.relation === "replaces") supersede(draft, statement, next.memory);
  for (const old of replaced) {
    supersede(draft, old, memory);
    if (old.pinned) memory.pinned ??= true;
  }
  if (memory !== statement) return { status: "duplicate", memory };
  const challenge = (memory: StoredEntry) => {
    if (!held.some((related) => related.memory === memory)) held.push({ memory, relation: "challenges" });
  };
  alsoEnded.forEach(challenge);
  const isExplained = held.some(({ relation }) => relation === "replaces" || relation === "challenges");
  const likeliest = isExplained ? undefined : likeliestChanged(statement, [...known, ...neighbours.peersOf(statement)]);
  if (likeliest) challenge(likeliest);
  linkSideways(draft, statement, held, next ? afterwards.slice(0, end) : afterwards);
  return { status: replaced.length > 0 ? "superseded" : "created", memory };
}

/** Adds new memories to the draft, each merged with, linked to or ordered among those that are known. */
export async function reconcile(
  draft: Draft,
  statements: StoredEntry[],
  replacements?: Replacements,
): Promise<Outcome[]> {
  for (const statement of statements) setClaims(draft, statement, statement.claims);
  const neighbours = await Neighbours.of(draft, statements);
  const outcomes: Outcome[] = [];
  for (const statement of statements)
    outcomes.push(await place(draft, statement, neighbours, replacements?.get(statement)));
  return outcomes;
}

export const createdIn = (outcomes: readonly Outcome[]): StoredEntry[] =>
  outcomes.filter(({ status }) => status !== "duplicate").map(({ memory }) => memory);
