// Many languages attach to a word what English writes apart: "Tampereella" is "in Tampere", "بالقاهرة" is "in Cairo".
import { wordTable } from "../../meaning/index.js";

const ROOT_LENGTH = 4;
const MAX_ENDING = 7;
/** So many English words are too common to be taken for the root of a foreign one. */
const COMMON_WORDS = 8000;
/** Latin, Greek, Cyrillic, Armenian, Georgian and the scripts of India. */
const TAKES_ENDINGS = /^[a-z\u0370-\u058f\u0900-\u0dff\u10d0-\u10ff]{4,}$/;
const ARABIC_ARTICLE = /^(?:[وف]?[بك]?ال|[وف]?لل)(?=..)/;
const ARABIC_PARTICLE = /^[وفبل](?=...)/;
const HEBREW_PARTICLE = /^[והבלמשכ](?=...)/;

/** Without the prefixes that may be particles. They may also be the word's own letters, so these only add to it. */
function bareForms(term: string): string[] {
  if (term < "\u05d0") return [];
  const bare = term.replace(ARABIC_ARTICLE, "");
  if (bare !== term) return [bare];
  const shorter = term.replace(ARABIC_PARTICLE, "").replace(HEBREW_PARTICLE, "");
  return shorter === term ? [] : [...new Set([shorter, shorter.replace(HEBREW_PARTICLE, "")])];
}

const rootKey = (term: string): string => `${term.slice(0, ROOT_LENGTH)}_`;
const rankOf = (word: string): number => wordTable().rankOf(word.toLowerCase()) ?? Infinity;

/**
 * Further terms to index a word by: itself without particles or, if it is no English word, the key of its root.
 * English is left to the stemmer, so that "port" never finds "portrait".
 */
export function indexedForms(term: string, word: string): string[] {
  if (!TAKES_ENDINGS.test(term)) return bareForms(term);
  return term.length > ROOT_LENGTH && rankOf(word) === Infinity && rankOf(term) === Infinity ? [rootKey(term)] : [];
}

/** Further terms to look a word up by: those, and what is left of it without an ending. */
export function soughtForms(term: string, word: string): string[] {
  if (!TAKES_ENDINGS.test(term)) return bareForms(term);
  const rank = Math.min(rankOf(word), rankOf(term));
  if (rank < Infinity) return rank < COMMON_WORDS && !/^\p{Lu}/u.test(word) ? [] : [rootKey(term)];
  const shorter = Array.from({ length: MAX_ENDING }, (_, cut) => term.slice(0, -1 - cut));
  return [rootKey(term), ...shorter.filter((form) => form.length >= ROOT_LENGTH && rankOf(form) >= COMMON_WORDS)];
}

export const isRootKey = (term: string): boolean => term.endsWith("_");

/**
 * Whether one of the terms, which have a space on each side, is this word with an ending more or less. An ending may
 * change the last letters before it, as in "Helsinki" and "Helsingissä".
 */
export function attachedTo(word: string, terms: string): boolean {
  const root = ` ${word.slice(0, ROOT_LENGTH)}`;
  for (let at = terms.indexOf(root); at >= 0; at = terms.indexOf(root, at + 1)) {
    const other = terms.slice(at + 1, terms.indexOf(" ", at + 1));
    const [short, long] = other.length < word.length ? [other, word] : [word, other];
    const kept = Math.max(short.length - 2, Math.min(short.length, ROOT_LENGTH + 2));
    if (!isRootKey(other) && long.length - short.length <= MAX_ENDING && long.startsWith(short.slice(0, kept)))
      return true;
  }
  return false;
}
