import { extended } from "../../extended.js";
import type { Statement } from "../../types.js";
import { isPastForm } from "../lexicon.js";
import { type Clause, parseClause } from "../parse.js";
import { pattern } from "../patterns.js";
import { canBe, type Token } from "../tagger.js";
import { lemmaOf } from "../tokens.js";
import { type Cues, cuesOf, OPENING_CUE, withoutCues } from "./cues.js";
import { paraphrase } from "./paraphrases.js";
import { plain, respelt } from "./wording.js";

/** A parsed clause in the plain form that claims are read from: "I've since moved to Porto" is "settle in Porto". */
export interface Frame extends Cues {
  /** As written, or "I" where it was left out. */
  subject: string;
  /** The verb in its base form and what follows it, without negation. */
  predicate: string;
  time: "present" | "past" | "future";
  denied: boolean;
  /** "am driving", and not "drive". */
  ongoing: boolean;
  /** A decision or an instruction. */
  decided: boolean;
  /** Written as "key: value". */
  isPair: boolean;
}

/** Whom or what a frame is about. */
export interface Party {
  /** "own" is "my …". Every speaker can mean the same by "we" and "other". */
  person: "self" | "we" | "own" | "other";
  /** The subject without its article or possessive; "" for a pronoun. */
  noun: string;
  /** The subject of a claim on the party itself, and on its owner. Undefined is the speaker. */
  name: string | undefined;
  owner: string | undefined;
}

const COMMENT = /,? (?:which|where|who|because)\b.*|, (?:only|still|too|so) .*|(?<=^(?:off|cancell?ed)),.*/;
const UNSURE_MODAL = /^(?:might|may|could|should)$/;
/** Notes and chat often leave the subject out: "Prefers tea", "Just moved to Porto", "Use tabs". */
const OPENS_WITH_VERB = pattern`^(?:(?:just|finally|now|always|never|please|pls|also|still|not|no longer|do not|don'?t|does not|doesn'?t) )*
  ([a-z]+)(?: (\S+)|$)`;
const COMMON_VERB =
  /^(?:answer|call|cancel|decide|deploy|drive|drop|give|go|hate|have|indent|join|keep|leave|like|live|love|move|prefer|quit|reply|respond|sell|send|speak|start|stop|switch|use|work|write|be|get|break|turn|come|buy)$/;

function textOf(tokens: readonly Token[]): string {
  return tokens.reduce((words, { text, word, start }, index) => {
    const isSpelledOut = word !== text.toLowerCase() && word !== "a.m";
    const gap = index > 0 && (isSpelledOut || start > (tokens[index - 1]?.end ?? 0)) && word !== "'s" ? " " : "";
    return words + gap + (isSpelledOut ? word : text);
  }, "");
}

/** Whether a clause opens with its verb. "Work starts at 9" and "Deploys go out on Friday" open with nouns. */
export function lacksSubject(text: string): boolean {
  const [, first = "", second = ""] = OPENS_WITH_VERB.exec(text) ?? [];
  const word = first.toLowerCase();
  if (
    word === "been" ||
    (isPastForm(word) && /^(?:an?|the|my|our|to|in|up|off|out|rid|\w+ed|made|let|laid)$/.test(second))
  )
    return true;
  if (!COMMON_VERB.test(lemmaOf(word)) || /^(?:i|you|is|are|was|has|will|now|go|run|\w+ed|starts|ends)$/.test(second))
    return false;
  return !/ (?:is|are) /.test(text) || !canBe(word, "NOUN") || /^(?:the|my|our)$/.test(second);
}

function timeOf({ tense, helpers, object }: Clause, verb: string): Frame["time"] {
  if (tense === "future") return "future";
  const lasts =
    /^(?:live|work|be|use|have|own)$/.test(verb) && /\b(?:since|for [\w ]*(?:years?|months?|ages))\b/.test(object);
  if (tense === "perfect") return lasts || (verb === "get" && !/^(?:a new|\w+ed)\b/.test(object)) ? "present" : "past";
  return tense === "past" || (helpers.includes("just") && verb === "set") ? "past" : "present";
}

/** `lead` holds the words before the clause, whose cues count as its own: "Actually, ", "Before that, ". */
export function frameOf(words: string, lead = ""): Frame | undefined {
  const text = words.replace(/^n /, "").replace(OPENING_CUE, "");
  const isImplied = lacksSubject(text);
  const clause = parseClause(isImplied ? `I ${text.charAt(0).toLowerCase()}${text.slice(1)}` : text);
  const { tokens, subject, helpers, rest, tense } = clause;
  if (subject.length === 0) return undefined;
  const verb = lemmaOf(clause.verb);
  const setting = withoutCues(textOf(tokens.slice(0, tokens.indexOf(subject[0] as Token))));
  const said = withoutCues(respelt(textOf(rest)).replace(COMMENT, ""));
  const negation = /^(?:not(?! to)|no|never)\b ?/.exec(said)?.[0] ?? "";
  const cues = cuesOf(lead + words);
  const isWish = helpers.includes("would") && verb !== "prefer" && !helpers.includes("rather");
  return paraphrase(
    extended(cues, {
      tentative: cues.tentative || isWish || helpers.some((word) => UNSURE_MODAL.test(word)),
      subject: clause.about === "self" && subject.length > 1 ? "we" : withoutCues(respelt(textOf(subject))),
      predicate: [
        verb === "get" && tense === "perfect" && timeOf(clause, verb) === "present" ? "have" : verb,
        said.slice(negation.length),
        setting.toLowerCase(),
      ]
        .filter(Boolean)
        .join(" "),
      time: timeOf(clause, verb),
      denied:
        negation !== "" || /\bno longer\b/.test(clause.words) || helpers.some((word) => /^(?:not|never)$/.test(word)),
      ongoing: tense === "progressive",
      decided:
        (isImplied && verb === clause.verb && tense === "present" && verb !== "live") || helpers.includes("rather"),
      isPair: false,
    }),
  );
}

const OPENING = /^(i|we|you|u|my|our|your|(?:the )?user(?:'s|$)|the)(?: |$)(.*)/i;
const POINTS_ELSEWHERE =
  /^(?:it|its|this|that|these|those|they|their|he|his|she|her|there|here|an?|one|some|another|people)\b/i;

/** Undefined when the subject points at something that the statement does not name. */
export function partyOf({ subject }: Frame, { role, speaker }: Omit<Statement, "text">): Party | undefined {
  if (POINTS_ELSEWHERE.test(subject) || subject === "") return undefined;
  const [, opening = "", noun = subject] = OPENING.exec(subject) ?? [];
  const pronoun = opening.toLowerCase();
  const group = speaker === undefined ? undefined : "we";
  if (/^(?:the|our|)$/.test(pronoun)) return { person: "other", noun, name: plain(noun) || noun, owner: group };
  const isAssistant = role === "assistant" ? /^(?:i|my)$/.test(pronoun) : /^(?:u|your?)$/.test(pronoun);
  const owner = isAssistant ? "assistant" : undefined;
  if (!noun)
    return { person: pronoun === "we" ? "we" : "self", noun, name: owner, owner: pronoun === "we" ? group : owner };
  const whose = owner ?? (role === "assistant" ? undefined : speaker);
  return { person: "own", noun, name: whose ? `${whose}'s ${plain(noun)}` : plain(noun), owner };
}
