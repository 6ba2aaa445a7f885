import { pattern } from "../../patterns.js";

/** A statement that a request makes in passing, with the few words that it needs to stand alone. */
export interface Aside {
  start: number;
  end: number;
  /** Builds the statement from any text that has the clause's offsets. */
  restate(clause: string): string;
  /** What the rules judge, where that is not the restatement: the claim inside "I think…". */
  claim?: string;
}

/** `following` is the rest of the clause's sentence. */
export type AsideRule = (clause: string, following: string) => Aside | undefined;

export type Range = [start: number, end: number];

/** A word of a noun phrase. */
export const WORD = String.raw`(?!(?:for|to|with|at|on|in|of|about|and|or|from|is|are|was|that|my|the|i|we|you)\b)[\w'-]+`;

const WHEN = pattern`\b(?:ago|yesterday|today|tomorrow|(?:last|next|this|every)(?: other)? (?:week(?:end)?|month|year|night|
  morning|summer|winter|spring|autumn|fall|\w+day)|an? (?:day|night|week|month)|for \w+ (?:years|months))\b`;
const NAME_OR_NUMBER = /\d| "?(?!I\b)[A-Z]|\b(?:two|three|four|five|six|seven|eight|nine|ten|twelve|twenty)\b/;

/** The words hold a name, a number or a time, so that they tell more than the topic of the request. */
export const isAnchored = (words: string) => NAME_OR_NUMBER.test(words) || WHEN.test(words);
