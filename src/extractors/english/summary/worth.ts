import { termsOf } from "../../text/terms.js";
import { FIRST_PERSON, WEEKDAY } from "../lexicon.js";
import { pattern, wordSet } from "../patterns.js";
import { isKnown } from "../tagger.js";
import type { Remark } from "./remarks.js";

/** Words of courtesy, feeling and vagueness, which nobody asks about later. */
const SMALL_TALK = new Set(
  termsOf(`hi hey hello bye goodbye thanks thank cheers please sorry welcome congrats congratulations yes yeah yep ok okay wow
  lol haha sure right well good great nice cool fine awesome amazing wonderful fantastic incredible lovely beautiful perfect
  glad happy excited fun interesting important special super pretty totally definitely absolutely actually always still
  thing stuff something anything everything lot bit way kind sort time today soon later now get go come make take keep let
  know think feel mean hope guess want need like look sound seem see hear say tell talk chat ask try help appreciate care
  gonna wanna wait luck day problem anytime`),
);

const OF_ONESELF = pattern`\b(?:${FIRST_PERSON}|me|us)\b`;
const REPORTS_WORK = /^(?:i|we)(?:'ve| have)? (?:\w+ed|found|made|wrote|ran|set)\b/i;
const SECOND_PERSON = /\b(?:you|your|u|ur)\b/i;
const SETTLES = pattern`\b(?:decid\w+|decision|agreed?|let's|we(?:'ll| will)|deadline|due|remember|prefer\w*|favou?rite|allergic|
  root cause|fixed|next steps?|must|never|plan\w*)\b`;
const TELLS_WHEN = pattern`\b(?:yesterday|tomorrow|ago|recently|lately|since|(?:last|next|this) (?:week\w*|month|year|night|summer|winter)|
  ${WEEKDAY}s?|years?|months?)\b`;
const REMARKS_ON = /^(?:it|its|that|thats|they|this|these|those|what an?|such|so)\b/i;
const PRONOUNS = wordSet("I I'm I've I'll I'd");

/** How much more or less a trait makes a remark worth, as a factor. */
const FACTORS = {
  firstPerson: 1.4,
  secondPerson: 0.4,
  question: 0.3,
  answers: 2,
  opensTurn: 1.2,
  opensSession: 1.4,
  openingRequest: 2,
  tellsWhen: 1.3,
  settles: 1.4,
  lists: 1.3,
  remarksOn: 0.8,
  bracketed: 0.4,
  assistant: 0.35,
  late: 0.7,
};

/** What a term is worth, where a plain word is worth 1. */
const TERMS = { name: 3, number: 2, rare: 1.2, smallTalk: 0.1 };

export interface Setting {
  byAssistant: boolean;
  /** What a user asks of an assistant is the subject of their session. */
  toAssistant: boolean;
  /** The turn before asked something. */
  answers: boolean;
  /** How many remarks with any content come before it in its turn. */
  position: number;
  /** Where its turn lies in the session, from 0 to 1. */
  progress: number;
}

/** Each term of a remark with its worth. The speakers' names, given as terms, have none. */
export function termWorths(text: string, speakers: ReadonlySet<string>): Map<string, number> {
  const worths = new Map<string, number>();
  for (const [index, word] of text.split(" ").entries()) {
    const bare = /[\p{L}\p{N}][\p{L}\p{N}'-]*/u.exec(word)?.[0] ?? "";
    const isName = index > 0 && /^\p{Lu}/u.test(bare) && !PRONOUNS.has(bare);
    for (const term of termsOf(word).filter((term) => !speakers.has(term))) {
      const plain = isKnown(bare.toLowerCase()) ? 1 : TERMS.rare;
      const worth = SMALL_TALK.has(term)
        ? TERMS.smallTalk
        : isName
          ? TERMS.name
          : /\d/.test(term)
            ? TERMS.number
            : plain;
      worths.set(term, Math.max(worth, worths.get(term) ?? 0));
    }
  }
  return worths;
}

/** How likely it is, from its form and place alone, that a remark will be asked about. */
export function weightOf({ text, isQuestion }: Remark, setting: Setting): number {
  const { byAssistant, toAssistant, answers, position, progress } = setting;
  const traits: Record<keyof typeof FACTORS, boolean> = {
    firstPerson: byAssistant ? REPORTS_WORK.test(text) : OF_ONESELF.test(text),
    secondPerson: SECOND_PERSON.test(text) && !toAssistant,
    question: isQuestion,
    answers: answers && position < (byAssistant ? 1 : 2),
    opensTurn: position === 0,
    opensSession: progress < 0.2,
    openingRequest: toAssistant && progress === 0,
    tellsWhen: TELLS_WHEN.test(text),
    settles: SETTLES.test(text),
    lists: /, [^,]{2,30},? (?:and|or) |\b(?:like|such as|called|named|including) /.test(text),
    remarksOn: REMARKS_ON.test(text),
    bracketed: text.startsWith("["),
    assistant: byAssistant,
    late: progress > 0.8,
  };
  return Object.entries(FACTORS).reduce(
    (weight, [trait, factor]) => (traits[trait as keyof typeof FACTORS] ? weight * factor : weight),
    1,
  );
}
