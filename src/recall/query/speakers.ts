import { fold } from "../../extractors/text/terms/fold.js";
import { termsOf } from "../../extractors/text/terms.js";
import { BOOST } from "../settings.js";
import type { Query } from "./query.js";
import { VAGUE_TERMS } from "./vocabulary.js";

/** Labels that hosts give in place of a name. */
const NOT_A_NAME = /^(?:user|assistant|agent|bot|human|owner)$/;
const SHORT_FORM = { least: 3, most: 5 };
const MIN_GREETINGS = 2;
const MAX_NICKNAMES = 4;
const WORD = /([\p{L}\p{N}]{2,})(['’]s\b)?/gu;
const GREETING = "hi|hey|hello|thanks|thank you|morning|bye|night";
/** "Pim, …", "hey Pim", "@Pim" and "…, Pim?", with the name itself written as "_". */
const ADDRESSED = new RegExp(`^_[,:]|(?:@|\\b(?:${GREETING}),? )_(?!['’])|, _[?!.]*$`);

type Turn = { text: string; speaker?: string };

export type SpeakerFinder = (word: string) => string | undefined;

/** Finds who a word names: by any part of a name or, if the word is capitalised, by its start ("Mel", "Melanie"). */
export function speakerFinder(speakers: readonly string[]): SpeakerFinder {
  const byPart = new Map<string, string>();
  const byStart = new Map<string, string>();
  for (const speaker of speakers) {
    const name = fold(speaker).toLowerCase();
    for (const part of name.split(/[^\p{L}\p{N}]+/u)) if (!byPart.has(part)) byPart.set(part, speaker);
    for (let length = SHORT_FORM.least; length <= Math.min(SHORT_FORM.most, name.length); length++) {
      byStart.set(name.slice(0, length), speaker);
    }
  }
  return (word) => {
    const lower = fold(word).toLowerCase();
    const capitalised = /^\p{Lu}/u.test(word);
    const speaker = byPart.get(lower) ?? (capitalised && !VAGUE_TERMS.has(lower) ? byStart.get(lower) : undefined);
    return speaker !== undefined && !NOT_A_NAME.test(lower) && termsOf(word).length > 0 ? speaker : undefined;
  };
}

/** The speakers that a sentence names. One who is only addressed is not what it is about. */
export function mentionsIn(text: string, find: SpeakerFinder): { word: string; speaker: string; addressed: boolean }[] {
  return [...text.matchAll(WORD)].flatMap(({ 1: word = "", index }) => {
    const speaker = find(word);
    if (speaker === undefined) return [];
    const before = text.slice(Math.max(0, index - 12), index).toLowerCase();
    const after = text.slice(index + word.length, index + word.length + 4);
    return { word, speaker, addressed: ADDRESSED.test(`${before}_${after}`) };
  });
}

/** People speak of themselves as "I", so "what does Ana eat?" lies nearer to Ana's words as "what does I eat?". */
export function inOwnVoice(text: string, subject: string | undefined, find: SpeakerFinder): string {
  if (subject === undefined) return text;
  return text.replace(WORD, (whole, word: string, possessive?: string) => {
    if (find(word) !== subject) return whole;
    return possessive ? "my" : "I";
  });
}

/**
 * The speaker who goes by a name that is not their label. Between two people, a name that one of them keeps greeting
 * or thanking is the other's.
 */
function speakerGreetedAs(name: string, speakers: readonly string[], turns: readonly Turn[]): string | undefined {
  const greeting = new RegExp(`\\b(?:${GREETING}),? ${name}\\b`, "i");
  const greeters = turns.filter(({ text }) => greeting.test(text.slice(0, 1000))).map(({ speaker }) => speaker);
  return speakers.find((speaker) => {
    const byOther = greeters.filter((greeter) => greeter !== undefined && greeter !== speaker).length;
    return byOther >= MIN_GREETINGS && byOther >= 0.75 * greeters.length;
  });
}

/** Treats a name in the query as a speaker's if the matching turns show that it is what that speaker is called. */
export function resolveNicknames(query: Query, speakers: readonly string[], turns: () => readonly Turn[]): void {
  if (speakers.length !== 2) return;
  for (const name of (query.text.match(/(?<= )[A-Z][a-z]+\b/g) ?? []).slice(0, MAX_NICKNAMES)) {
    const [stem] = termsOf(name);
    const position = query.terms.findIndex(({ term, boost }) => term === stem && boost === 1);
    const term = query.terms[position];
    const speaker = term && speakerGreetedAs(name, speakers, turns());
    if (!term || speaker === undefined) continue;
    term.boost = BOOST.faint;
    if (!query.subjects.includes(speaker)) query.subjects.push(speaker);
    for (const clause of query.clauses) clause.named ||= clause.terms.includes(position);
  }
}
