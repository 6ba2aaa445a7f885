// What people say while they work on something with an assistant. It is true for minutes.

import { DATE } from "../lexicon.js";
import { BE, type Clause } from "../parse.js";
import { inflected, pattern } from "../patterns.js";
import { isName } from "../tokens.js";
import { isRoutine, mentions } from "./features.js";

const FAULT = pattern`\b(?:errors?|an? bug|exceptions?|traceback|fail(?:s|ing)|throws?|crash(?:es|ing)|undefined|null|
  (?<!(?:i|we) do )not (?:work|compil|load|render)\w*|on (?:line|step) \d|is (?:frozen|below|above|attached)|
  nothing happens|gets? an? [45]\d\d|(?:build|ci|pipeline) is (?:red|green|broken))\b`;

/** "My test is failing". */
export const reportsFault = ({ words }: Clause) => FAULT.test(words);

const CODE_PARTS = inflected(`
  array boolean button column command component csv dataframe dict dictionary file folder function integer json loop
  method modal object query regex script snippet spreadsheet string terminal tuple variable`);
const LISTS_DATA = /^an? (?:\w+ )?(?:(?:list|table|set) of (?:numbers|integers|items|words)|table called)/;
const OPERATES = /^(?:have|click|run|call|open|pass|press|type)$/;
const OUTPUTS = /^(?:returns?|prints?|shows?|outputs?)$/;

/** "I have an array of objects", "My function takes two arguments", "The script prints 42". */
export function describesCode(clause: Clause): boolean {
  const { about, subject, verb, rest, object } = clause;
  if (isRoutine(clause)) return false;
  if (about === "self")
    return OPERATES.test(verb) && (mentions(rest.slice(0, 4), CODE_PARTS) || LISTS_DATA.test(object));
  if (!mentions(subject, CODE_PARTS)) return false;
  return OUTPUTS.test(verb) || (subject[0]?.word === "my" && !(BE.has(verb) && rest.some(isName)));
}

const EDITS = pattern`^(?:added|changed|checked|clicked|created|deleted|fixed|installed|left|merged|moved|opened|pushed|ran|
  removed|renamed|reran|restarted|switched|tried|updated|wrote)$`;
const TOOLING = pattern`^(?:re\w+ing|running|installing|npm|git|pip)\b|
  ^(?:to )?(?:the|an?) (?:\w+ )?(?:branch|build|comment|config|import|package|port|pr|server|tests?)\b|\w[_/]\w|\w\.[a-z]{2,3}\b(?<!\.com)|\x60`;

/** "I created a new branch", "I moved the function to utils.py". With a date, or by "we", it is the project's history. */
export function reportsEdit({ subject, verb, rest, object, words }: Clause): boolean {
  if (subject[0]?.word !== "i" || !EDITS.test(verb) || DATE.test(words) || words.includes("@")) return false;
  return mentions(rest.slice(0, 4), CODE_PARTS) || TOOLING.test(object);
}
