import { DATE } from "../lexicon.js";
import { parseClause } from "../parse.js";
import { mayState } from "./cues.js";
import { hasDetail } from "./features.js";
import { hasDanglingPronoun, pointsElsewhere, standsWithoutAntecedent } from "./references.js";
import { OTHER_RULES, SELF_RULES } from "./rules/index.js";
import type { Surroundings, Verdict } from "./rules/rule.js";
import { isVetoed } from "./vetoes.js";

export interface Judgement extends Verdict {
  /** The clause makes sense only after the words before it, which say what its "it" or "there" is. */
  leansBack?: boolean;
}

export const MAX_FACT_CHARS = 320;
/** For a statement that had to be put together. */
export const INDIRECT_CONFIDENCE = 0.6;

const SELF = Object.values(SELF_RULES);
const OTHERS = Object.values(OTHER_RULES);

/** The verdict of the first rule that fits a clause. The clause is tagged only if one can. */
export function judge(text: string, surroundings: Surroundings): Judgement | undefined {
  if (text.length > MAX_FACT_CHARS || !mayState(text, surroundings.brief && !surroundings.setsTask)) return undefined;
  const clause = parseClause(text);
  // In a long text, "we" is usually the author of something pasted.
  if (!surroundings.brief && clause.subject[0]?.word === "we" && !surroundings.asks) return undefined;
  const rule = (clause.about === "self" ? SELF : OTHERS).find(({ fits }) => fits(clause, surroundings));
  if (!rule || isVetoed(clause, rule.type, surroundings.digresses)) return undefined;
  const { type, tag } = rule;
  if (!hasDanglingPronoun(clause) && !pointsElsewhere(clause)) return { type, tag, confidence: rule.confidence };
  // "By the way, I got her a bed from Ikea" tells enough without knowing who she is.
  if (surroundings.digresses && standsWithoutAntecedent(clause)) return { type, tag, confidence: INDIRECT_CONFIDENCE };
  // Only a date, name or number makes it worth keeping the words before as well.
  const telling = clause.about === "self" && (DATE.test(clause.words) || hasDetail(clause));
  return telling ? { type, tag, confidence: INDIRECT_CONFIDENCE, leansBack: true } : undefined;
}
