import { matchAt } from "../spans.js";

const words = (list: string) => new Set(list.trim().split(/\s+/));

/** Words that carry a sentence on, and so end a password that is made of plain words. */
const CONNECTIVES = words(`
  a an the my your our their his her its this that these those it i we you they he she one some any no not never none
  and but or so because if when while unless until though although as than then which what where who how why
  in on at to for from with without by of about under over behind inside into like via per after before since between
  is are was were be been being has have had do does did will would can could should must may might please thanks
  too very quite rather pretty still also just only always often now again already almost more less most much way
  something anything nothing everything somewhere whatever here there below above today tomorrow yesterday btw ok okay
  either neither both all each every up out off down don't isn't it's i'm i'll can't won't gonna mine yours ours theirs
`);

/** What people say about a password, and what code declares one to be. */
const DESCRIPTIONS = words(`
  weak strong long short longer shorter stronger weaker wrong right correct incorrect valid invalid safe unsafe secure
  insecure good bad fine great terrible awful easy hard simple complex empty blank same different new old unique random
  unknown known lost gone stolen forgotten forgot hidden shown kept sent set reset written given taken broken due ready
  optional mandatory necessary important private public secret sensitive case-sensitive case-insensitive enough plain
  plaintext temporary permanent default identical similar present absent null nil undefined true false yes string str
  text varchar char bytes number int boolean bool object password passwd pass pwd token see ask use enter check tbd todo
  six eight ten twelve sixteen characters digits letters words part next last first obsolete stale unset
  lousy garbage rubbish trash silly dumb stupid lame obvious okay continue proceed login unlock
`);

/** Participles and adjectives: "expired", "missing", "really", "unavailable". */
const INFLECTED = /^.{3,}(?:ed|ing|ly|[ai]ble|less|ous)$/;
const WORD_RUN = /\p{L}[\p{L}\d'’-]{0,40}(?: \p{L}[\p{L}\d'’-]{0,40}){0,23}/uy;

export function isOrdinaryWord(word: string): boolean {
  const lower = word.toLowerCase().replace("’", "'");
  return CONNECTIVES.has(lower) || DESCRIPTIONS.has(lower) || INFLECTED.test(lower);
}

/** The plain words at `index` that read as a password or passphrase. None if they describe one, as "too short" does. */
export function passwordWords(text: string, index: number): string[] {
  const run = matchAt(WORD_RUN, text, index)?.[0].split(" ") ?? [];
  const stop = run.findIndex((word) => CONNECTIVES.has(word.toLowerCase().replace("’", "'")));
  const phrase = stop < 0 ? run : run.slice(0, stop);
  const unusual = phrase.map((word) => !isOrdinaryWord(word));
  if (phrase.length === 2 && !unusual[1]) return [];
  // A capital in the middle of a sentence is not how a description is written.
  const standsOut =
    phrase.length === 1 && /^\p{Lu}\p{Ll}/u.test(phrase[0] ?? "") && text.slice(index - 3, index) === "is ";
  return unusual[0] || standsOut || unusual.filter(Boolean).length >= 3 ? phrase : [];
}

const CLAUSE_END = /(?! *\p{L})| (?:and|but|so|for|on|now|today|yesterday|please)\b/uy;

export function endsClause(text: string, index: number): boolean {
  return matchAt(CLAUSE_END, text, index) !== null;
}
