import { cutSentences } from "../../extractors/text/restating.js";
import { termsOf } from "../../extractors/text/terms.js";

const MAX_ARGUMENT_CHARS = 2000;
const MAX_DEPTH = 4;
const MAX_NAMES = 64;
/** A path alone gives about four. */
const MIN_REMARK_TERMS = 6;

const TOKEN = /[\p{L}\p{N}_$@~./\\-]+/gu;
const FILE_NAME = /^[\w$@~.-]*\w\.[a-z]\w{0,7}$|^\.[a-z][\w.-]+$|^[A-Z]\w*file$/i;
const IDENTIFIER = /[a-z\d]_[a-z]|[a-z]-\d/i;
const CAMEL_CASE = /[a-z]{2}[A-Z][a-z]/;
/** Most folders have one of these, so the name alone does not say which is meant. */
const COMMON_FILE = /^(?:index|main|mod|lib|__init__|utils?|types|config|readme|package)\./;
const REQUEST =
  /^\W*(?:please|(?:can|could|would|will) you|let's|now|then|go|fix|read|open|look|check|run|add|update|change|edit|show|write|create|refactor|remove|delete|rename|test|review|explain|implement|make|move|try|see|find|i (?:want|need))\b|\?$/i;

/** How sure a mention is. */
const SCORES = { path: 0.95, name: 0.85, folder: 0.65 };

/** A path as its segments, or an identifier as one, in lower case. */
export type Name = readonly string[];

const isName = (token: string): boolean =>
  /[/\\]/.test(token) || FILE_NAME.test(token) || IDENTIFIER.test(token) || CAMEL_CASE.test(token);

const trimmed = (token: string): string => token.slice(0, 300).replace(/^-+|[.-]{1,10}$/g, "");

/** The paths, file names and identifiers in a text, and the text without its paths, whose parts match too much. */
export function namesIn(text: string): { names: Name[]; rest: string } {
  const names = new Map<string, Name>();
  const rest = text.replace(TOKEN, (whole) => {
    const token = trimmed(whole);
    if (!isName(token) || /^(?:e\.g|i\.e|and\/or)$/i.test(token)) return whole;
    const segments = token
      .toLowerCase()
      .split(/[/\\]+/)
      .filter((segment) => /[\p{L}\p{N}]/u.test(segment));
    if (segments.length > 0 && names.size < MAX_NAMES) names.set(segments.join("/"), segments);
    return /[/\\]/.test(token) || FILE_NAME.test(token) ? " " : whole;
  });
  return { names: [...names.values()], rest };
}

/** The strings among a tool's arguments, at any usual depth, one a line. */
export function argumentText(args: unknown, depth = 0): string {
  if (typeof args === "string") return args.slice(0, MAX_ARGUMENT_CHARS);
  if (typeof args !== "object" || args === null || depth >= MAX_DEPTH || ArrayBuffer.isView(args)) return "";
  let text = "";
  for (const value of Object.values(args).slice(0, 20)) {
    if (text.length < MAX_ARGUMENT_CHARS) text += `${argumentText(value, depth + 1)}\n`;
  }
  return text.trim();
}

/** The search terms that an entry must have one of to mention these names. */
export const mentionTerms = (names: readonly Name[]): string[] => [
  ...new Set(names.flatMap((name) => name.slice(-3).flatMap((segment) => termsOf(segment).slice(0, 1)))),
];

const endsWith = (whole: Name, end: Name): boolean => `/${whole.join("/")}`.endsWith(`/${end.join("/")}`);

function scoreOf(mention: Name, subject: Name): number {
  if (subject.length === 1 && mention.length > 1 && COMMON_FILE.test(subject[0] ?? "")) return 0;
  if (endsWith(subject, mention) || endsWith(mention, subject)) {
    return Math.min(mention.length, subject.length) > 1 ? SCORES.path : SCORES.name;
  }
  return mention.length > 1 && `/${subject.join("/")}`.includes(`/${mention.join("/")}/`) ? SCORES.folder : 0;
}

/** How surely a text speaks of one of these names: "src/tax.ts" does of "/repo/src/tax.ts", and not of "lib/tax.ts". */
export function mentionScore(text: string, subjects: readonly Name[]): number {
  const { names } = namesIn(text);
  return Math.max(0, ...names.flatMap((mention) => subjects.map((subject) => scoreOf(mention, subject))));
}

/** What a message tells of these names, without its questions and one-off requests. */
export const remarksOn = (text: string, subjects: readonly Name[]): string =>
  cutSentences(
    text,
    (sentence) =>
      REQUEST.test(sentence) || termsOf(sentence).length < MIN_REMARK_TERMS || mentionScore(sentence, subjects) === 0,
  );
