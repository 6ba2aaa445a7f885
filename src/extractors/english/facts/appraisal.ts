// How likely one clause is to be worth keeping.

import type { Features } from "../../meaning/classifier.js";
import { wordTable } from "../../meaning/index.js";
import { wordsOf } from "../../meaning/pieces.js";
import { isKnown } from "../tagger.js";
import { polarityOf } from "./answers.js";
import { isAsserted } from "./assertion.js";
import type { Candidate } from "./candidates.js";
import { featuresOf } from "./features.js";
import { likelyChange, worthKeeping } from "./judge.js";
import { noteOf } from "./notes.js";
import { type Source, settingOf } from "./reading.js";
import { setCategoryOf } from "./triggers.js";
import { asSentence } from "./wording.js";

/** Below one half, because a missed fact costs more than a needless one. Between people more of it is small talk. */
const THRESHOLD = { withAssistant: 0.46, amongPeople: 0.55 };
/** A clause that scores less than this is not worth restating for a second look. */
const HOPELESS = 0.04;
const LEAST_FOR_CHANGE = 0.2;
const SET_PHRASE = 0.875;
const COMMON_WORDS = 5000;
const ENGLISH_SHARE = 0.3;

export interface Appraisal {
  features: Features;
  probability: number;
}

/** A name or a rare word may be all of a short sentence. A longer one needs some common English. */
function isEnglish({ sentence }: Candidate): boolean {
  const words = wordsOf(sentence.text);
  const known = words.filter((word) => isKnown(word) && (wordTable().rankOf(word) ?? Infinity) < COMMON_WORDS);
  return words.length > 0 && (words.length < 4 || known.length >= ENGLISH_SHARE * words.length);
}

/** The probability from which a clause of this message is kept. */
export function thresholdFor({ context: { previous = [], speaker } }: Source): number {
  const hasOthers = previous.some((turn) => turn.role === "user" && turn.speaker !== speaker);
  return hasOthers ? THRESHOLD.amongPeople : THRESHOLD.withAssistant;
}

const appraisalOf = (features: Features): Appraisal => ({ features, probability: worthKeeping(features) });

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
  if (!isEnglish(clause) || !isAsserted(clause)) return { features, probability: 0 };
  if (setCategoryOf(clause.text)) return { features, probability: SET_PHRASE };
  const own = appraisalOf(features);
  // A change that is missed leaves an untrue fact standing, so it is kept on less.
  const isDoubtful = own.probability >= LEAST_FOR_CHANGE && own.probability < thresholdFor(source);
  if (isDoubtful && likelyChange(features) >= 0.5) return { features, probability: thresholdFor(source) };
  const isBare = polarityOf(clause.text) !== undefined;
  if (!isBare && (own.probability >= thresholdFor(source) || own.probability < HOPELESS)) return own;
  const note = noteOf([clause], true, source);
  return note?.isRestated ? better(own, appraiseAlone(note.text)) : own;
}
