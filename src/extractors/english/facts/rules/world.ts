import { DATE, MILESTONE_VERBS, OPINIONS, TALK_VERBS, TODAY } from "../../lexicon.js";
import { BE, type Clause } from "../../parse.js";
import { inflected, pattern, wordSet } from "../../patterns.js";
import { isConcrete, isDetail, isIdentifier, isName } from "../../tokens.js";
import { hasDetail, hasSubstance, isNegated, isScheduled, mentions } from "../features.js";
import type { Rule, Surroundings } from "./rule.js";

/** Things of a project or a household, as opposed to things of the world at large. */
export const WORK_NOUNS = inflected(`
  account address api app appointment backend backup beta branch bucket budget build bill cache ci cli client cluster code
  codebase commit company config contract cron customer dashboard database db deadline demo deploy deployment doc domain endpoint
  environment flag flight frontend gateway host interview invoice job key launch lease library limit log meeting migration
  module monorepo office order package parcel party password payment pipeline port pr prod production project queue release rent repo
  repository schema script secret server service site sprint staging standup suite table team test ticket timeout
  timestamp token url version vpn webhook wifi`);
export const STATUSES = wordSet(`
  allergic approved archived blocked cancelled canceled closed deprecated disabled due enabled frozen married merged open overdue
  paid postponed pregnant read-only signed unpaid vegan vegetarian`);

const GENERAL_SUBJECT =
  /^(?:for|much|an?|some|many|most|any|no|every\w+|some\w+|people|there|here|heres|what|how|why|who|where|which|when|to)$/;
/** Before a path these are orders, though the tagger reads "Open /tmp/a and run…" as a statement. */
const COMMAND = /^(?:open|run|read|check|edit|fix|delete|list|show|update|review|use|call|test|build|search|find)$/;
const MAX_SUBJECT_TOKENS = 6;
const MAX_REPORT_TOKENS = 18;

export const isAsserted = ({ tense, helpers }: Clause) =>
  tense !== "modal" || helpers.includes("must") || (helpers.includes("can") && helpers.includes("not"));
const isOfWork = ({ subject }: Clause) => mentions(subject, WORK_NOUNS);

/** Statements with no "I" or "my" count only in a short message that is not a piece of work. */
export function isPlainReport(clause: Clause, { setsTask, brief }: Surroundings): boolean {
  const { about, subject, rest, verb } = clause;
  if (about !== "other" || setsTask || !brief || rest.length === 0 || !isAsserted(clause)) return false;
  if ((TALK_VERBS.has(verb) && verb !== "talks") || mentions(rest.slice(0, 5), OPINIONS)) return false;
  if (COMMAND.test(subject[0]?.word ?? "") && subject.slice(1, 3).some(isIdentifier)) return false;
  if (GENERAL_SUBJECT.test(subject[0]?.word ?? "") || subject.length > MAX_SUBJECT_TOKENS) return false;
  return isOfWork(clause) || subject.some((token) => isConcrete(token) || isIdentifier(token) || token.pos === "ADJ");
}

/** "The nightly export runs at 02:00 UTC", "Lunch is at noon". */
export const schedule: Rule = {
  type: "fact",
  confidence: 0.7,
  fits: (clause, surroundings) => {
    const { tense, object, tokens } = clause;
    const moved = /^(?:moved|changed|postponed|rescheduled|pushed)$/.test(
      BE.has(clause.verb) ? (clause.rest[0]?.word ?? "") : clause.verb,
    );
    if (((tense === "past" || tense === "perfect") && !moved) || tokens.length > MAX_REPORT_TOKENS) return false;
    // A bare year dates history and product names more often than plans.
    const onlyYear = /^(?:19|20)\d\d$/.test(DATE.exec(object)?.[0] ?? "") && !/\d{4}-\d\d/.test(object);
    const ofEveryone = /^(?:the (?:sun|moon|earth)|christmas|easter|halloween|thanksgiving) /.test(clause.words);
    return isScheduled(clause) && !onlyYear && !ofEveryone && isPlainReport(clause, surroundings);
  },
};

/** "The parcel came today". */
export const happening: Rule = {
  type: "event",
  confidence: 0.65,
  fits: (clause, surroundings) => {
    const { tense, verb, words, tokens, object } = clause;
    if ((tense !== "past" && tense !== "perfect") || tokens.length > MAX_REPORT_TOKENS) return false;
    const recent = TODAY.test(words) || /\b(?:yesterday|last \w+|on \w+day|(?:days|weeks) ago)\b/.test(words);
    const acts = !BE.has(verb) || /^(?:\w+ed|paid|sent|sold)\b/.test(object);
    return acts && (recent || (DATE.test(words) && isOfWork(clause))) && isPlainReport(clause, surroundings);
  },
};

/** "PRs need two approvals", "All timestamps are stored in UTC". */
export const convention: Rule = {
  type: "procedure",
  confidence: 0.7,
  fits: (clause, surroundings) => {
    const { helpers, verb, tense, subject } = clause;
    const general =
      /^(?:all|every)$/.test(subject[0]?.word ?? "") ||
      (subject[0]?.pos !== "DET" && /s$/.test(subject.at(-1)?.word ?? ""));
    const binds =
      helpers.includes("must") || (tense === "present" && /^(?:needs?|requires?|gets?|go(?:es)?)$/.test(verb));
    const forbids = helpers.includes("must") && helpers.includes("never");
    if (forbids) return isOfWork(clause) && isPlainReport(clause, surroundings);
    return general && binds && isOfWork(clause) && hasSubstance(clause) && isPlainReport(clause, surroundings);
  },
};

const TEXT_PARTS = inflected("answer example line output paragraph result sentence step word");
const DESCRIBES =
  /^(?:(?:uses?|requires?|runs?|lives?|supports?|targets?|depends?|talks?|listens?) |(?:is|are) (?:\w+ )?(?:written|stored|hosted|built|called|named|kept|managed|deployed) )/;

/** "Invoice 3082 is not paid", "src/tax.ts rounds half to even", "The staging database is on port 5433". */
export const projectDetail: Rule = {
  type: "fact",
  confidence: 0.7,
  fits: (clause, surroundings) => {
    const { subject, rest, tense, words, verb, object } = clause;
    if (tense === "progressive" || (tense === "future" && !isNegated(clause)) || !isPlainReport(clause, surroundings))
      return false;
    // A fault that is being reported is about to be fixed.
    if (/\b(?:fail\w*|broken|still|missing|slow|down|returns?)\b/.test(words)) return false;
    const ofWork = isOfWork(clause);
    const identified =
      subject.some((token) => isIdentifier(token) && !/^[A-Za-z]+$/.test(token.text)) ||
      (ofWork && subject.some(isDetail));
    if (tense === "past")
      return (
        (ofWork || identified) && MILESTONE_VERBS.has(BE.has(verb) ? (rest[0]?.word ?? "") : verb) && hasDetail(clause)
      );
    if (identified) return true;
    // "The fuel card limit is 200" is of the speaker's world; "The Eiffel Tower is in Paris" is of everyone's.
    const compound = subject.filter(isConcrete).length > 1 && !subject.some(isName);
    if (!ofWork) return compound && !surroundings.asks && hasDetail(clause) && !mentions(subject, TEXT_PARTS);
    if (BE.has(verb) && /^the (?:default|main|primary|current) /.test(words)) return true;
    if (/\b(?:no longer|any ?more)\b/.test(words)) return true;
    return (
      hasDetail(clause) ||
      /[a-z]-\d/.test(object) ||
      mentions(rest, STATUSES) ||
      mentions(rest, WORK_NOUNS) ||
      (DESCRIBES.test(`${verb} ${object}`) && hasSubstance(clause))
    );
  },
};

export const KEPT_THINGS = inflected(
  "key passport charger fusebox stopcock remote spare document paperwork receipt manual",
);

/** "The spare key is under the blue pot". */
export const whereabouts: Rule = {
  type: "fact",
  confidence: 0.65,
  fits: (clause, surroundings) =>
    /^(?:is|are) (?:under|behind|inside|next to|in|on) (?:the|my|our) /.test(`${clause.verb} ${clause.object}`) &&
    mentions(clause.subject, KEPT_THINGS) &&
    isPlainReport(clause, surroundings),
};

const FOUND_OUT = pattern`^(?:(?:it )?turn(?:s|ed) out|til|(?:i|we) (?:\w+ )?(?:learn(?:ed|t)|discovered|found out) that|
  the (?:root cause|fix|culprit|workaround) (?:(?:of|for) (?:\S+ ){1,5})?(?:was|is)|the (?:\w+ )?(?:bug|outage|crash|leak|test|slowdown|failure) was (?:caused|due))\b`;

/** "Turns out the bug was a stale DNS cache", "I learned that Stripe retries for three days". */
export const lesson: Rule = {
  type: "learning",
  confidence: 0.75,
  fits: ({ words, tokens }, { setsTask }) => !setsTask && FOUND_OUT.test(words) && tokens.filter(isConcrete).length > 1,
};
