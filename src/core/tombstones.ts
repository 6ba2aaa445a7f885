import { cutFromSummary, cutSentences } from "../extractors/text/restating.js";
import { termsOf } from "../extractors/text/terms.js";
import { dataOf, dataRow } from "./bookkeeping.js";
import { hash, randomHex } from "./ids.js";
import type { Row } from "./store.js";

/** What was forgotten of one entry, document or thread, or of the briefing, as salted hashes and without its text. */
export interface Tombstone {
  salt: string;
  /** Whole texts whose replay is ignored. */
  texts: string[];
  /** Sentences that are cut from an edited text. */
  sentences: string[];
  /** On a thread: statements as runs of terms, each hashed whole so that no single word can be guessed. */
  runs?: { length: number; hash: string }[];
}

/** What to add to the tombstone of an id. */
export interface Mark {
  id: string;
  text?: string;
  sentences?: readonly string[];
  statements?: readonly string[];
}

export const tombstoneId = (id: string): string => `gone_${id}`;

/** The same for a sentence wherever it stands, whatever its case and spacing. */
export const sentenceHash = (salt: string, sentence: string): string =>
  hash(salt, sentence.toLowerCase().replace(/\s+/g, " "));

/** The tombstone for an id, grown by what is now forgotten. */
export function tombstoneRow({ id, text, sentences = [], statements = [] }: Mark, old: Row | undefined): Row {
  const known = dataOf<Tombstone>(old) ?? { salt: randomHex(), texts: [], sentences: [] };
  const { salt } = known;
  const added = statements
    .map((statement) => termsOf(statement))
    .filter((terms) => terms.length > 1)
    .map((terms) => ({ length: terms.length, hash: hash(salt, terms.join(" ")) }));
  const runs = new Map([...(known.runs ?? []), ...added].map((run) => [run.hash, run]));
  return dataRow("tombstone", tombstoneId(id), {
    salt,
    texts: [...new Set(text === undefined ? known.texts : [...known.texts, hash(salt, text)])],
    sentences: [
      ...new Set([...known.sentences, ...[...new Set(sentences)].map((sentence) => sentenceHash(salt, sentence))]),
    ],
    runs: runs.size > 0 ? [...runs.values()] : undefined,
  } satisfies Tombstone);
}

/** What may be stored of a text: "" if it was forgotten whole. */
export function withoutForgotten(text: string, row: Row | undefined): string {
  const tombstone = dataOf<Tombstone>(row);
  if (!tombstone) return text;
  const { salt, texts, sentences } = tombstone;
  const forgotten = new Set(sentences);
  const rest = cutSentences(text, (sentence) => forgotten.has(sentenceHash(salt, sentence)));
  // What was stored, and forgotten after that, may itself have been such a rest.
  return [text, rest].some((version) => texts.includes(hash(salt, version))) ? "" : rest;
}

/** A host's summary without the sentences that hold what was forgotten in its thread. The host still remembers it. */
export function withoutForgottenRuns(summary: string, row: Row | undefined): string {
  const { salt = "", runs = [] } = dataOf<Tombstone>(row) ?? {};
  if (runs.length === 0) return summary;
  const hashes = new Set(runs.map((run) => run.hash));
  const lengths = [...new Set(runs.map((run) => run.length))];
  return cutFromSummary(summary, (sentence) => {
    const terms = termsOf(sentence);
    return lengths.some((length) =>
      terms.some(
        (_, at) => at + length <= terms.length && hashes.has(hash(salt, terms.slice(at, at + length).join(" "))),
      ),
    );
  });
}
