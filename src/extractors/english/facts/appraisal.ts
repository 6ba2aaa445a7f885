// How likely one clause is to be worth keeping.

import type { Features } from "../../meaning/classifier.js";
import { wordTable } from "../../meaning/index.js";
import { wordsOf } from "../../meaning/pieces.js";
import { memoised } from "../memo.js";
import { isKnown } from "../tagger.js";
import { leadInLength } from "../trimming.js";
import { polarityOf } from "./answers.js";
import { isAsserted } from "./assertion.js";
import type { Candidate } from "./candidates.js";
import { featuresOf } from "./features.js";
import { judge, worthKeeping } from "./judge.js";
import { noteOf } from "./notes.js";
import { type Source, settingOf } from "./reading.js";
import { setCategoryOf } from "./triggers.js";
import { asSentence } from "./wording.js";

/** The probability from which a clause is kept. */
export const THRESHOLD = 0.5;
/** A clause that scores less than this is not worth restating for a second look. */
const HOPELESS = 0.04;
/** From these on, a clause gets a second look: one that is costly to miss, and a plain statement about the speaker. */
const LEAST_IF_COSTLY = 0.2;
const LEAST_IF_PLAIN = 0.35;
/** The importance of a condition that it would do harm to miss. */
const VITAL = 0.7;
const SET_PHRASE = 0.875;
const COMMON_WORDS = 5000;
const ENGLISH_SHARE = 0.3;

export interface Appraisal {
  features: Features;
  probability: number;
}

/** A name or a rare word may be all of a short sentence. A longer one needs some common English, or only known words. */
const isEnglish = memoised((text): boolean => {
  const words = wordsOf(text.slice(leadInLength(text)));
  const known = words.filter(isKnown);
  const common = known.filter((word) => (wordTable().rankOf(word) ?? Infinity) < COMMON_WORDS);
  if (words.length < 4) return wordsOf(text).length > 0;
  return common.length >= ENGLISH_SHARE * words.length || (common.length > 0 && known.length >= words.length - 1);
});

const appraisalOf = (features: Features): Appraisal => ({ features, probability: worthKeeping(features) });

/** A change that is missed leaves an untrue fact standing, and a missed condition does harm. */
function isCostlyToMiss(features: Features): boolean {
  const { change, categories, importance } = judge(features);
  return change >= 0.5 || (importance >= VITAL && (categories.health ?? 0) + (categories.diet ?? 0) >= 0.5);
}

const better = (a: Appraisal, b: Appraisal): Appraisal => (b.probability > a.probability ? b : a);

/** The appraisal of a statement's best clause, as if it were a whole message. */
export function appraiseAlone(statement: string): Appraisal {
  const text = asSentence(statement);
  const setting = settingOf(
    [{ text, start: 0, end: text.length }],
    { text, setsTask: false, hasCode: false },
    { role: "user" },
  );
  const appraisals = setting.candidates.map((clause) => appraisalOf(featuresOf(clause, setting)));
  return appraisals.reduce(better, { features: { names: [] }, probability: 0 });
}

/** A clause that says little by itself ("Yep", "sold it") gets a second look in the words that it stands for. */
export function appraise(clause: Candidate, source: Source): Appraisal {
  const features = featuresOf(clause, source.setting);
  if (!isEnglish(clause.sentence.text) || !isAsserted(clause)) return { features, probability: 0 };
  if (setCategoryOf(clause.text)) return { features, probability: SET_PHRASE };
  const own = appraisalOf(features);
  const isDoubtful = own.probability >= LEAST_IF_COSTLY && own.probability < THRESHOLD;
  const asks = clause.tokens[0]?.pos === "AUX" && clause.tokens[1]?.word === "i";
  if (isDoubtful && !asks && isCostlyToMiss(features)) return { features, probability: THRESHOLD };
  const isBare = polarityOf(clause.text) !== undefined;
  if (!isBare && (own.probability >= THRESHOLD || own.probability < HOPELESS)) return own;
  const note = noteOf([clause], true, source);
  if (note?.isRestated) return better(own, appraiseAlone(note.text));
  // What stands around a plain statement about the speaker should not decide alone against it.
  if (!note || own.probability < LEAST_IF_PLAIN || !/^(?:i|my|we|our)$/.test(clause.tokens[0]?.word ?? "")) return own;
  return better(own, { features, probability: (own.probability + appraiseAlone(note.text).probability) / 2 });
}
