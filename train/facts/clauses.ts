import type { Candidate } from "../../src/extractors/english/facts/candidates.js";
import { featuresOf, type Setting } from "../../src/extractors/english/facts/features.js";
import { gameTurnsIn } from "../../src/extractors/english/facts/games.js";
import { isConnective, joinFeatures } from "../../src/extractors/english/facts/joins.js";
import { proseOf } from "../../src/extractors/english/facts/prose.js";
import { sentencesToRead, settingOf } from "../../src/extractors/english/facts/reading.js";
import { voiceFeatures } from "../../src/extractors/english/facts/voice.js";
import type { Classifier, Features } from "../../src/extractors/meaning/classifier.js";
import type { Label, LabelledTurn } from "../support/examples.js";
import type { Example } from "../support/fit.js";

export interface LabelledClause {
  features: Features;
  label?: Label;
  clause: Candidate;
  setting: Setting;
}

/** The clauses of the user's own turns, as the library cuts them. Each has the label that covers half of it, or half of which it covers. */
export function clausesOf(turns: readonly LabelledTurn[], boundaries: Classifier): LabelledClause[] {
  return turns.flatMap(({ role, text, labels, isPretence }, index) => {
    if (role !== "user" || isPretence) return [];
    const prose = proseOf(text);
    const setting = settingOf(
      sentencesToRead(prose.text),
      prose,
      { role, previous: turns.slice(0, index) },
      boundaries,
    );
    return setting.candidates.map((clause) => {
      const covers = ({ start, end }: Label) =>
        2 * (Math.min(end, clause.end) - Math.max(start, clause.start)) >=
        Math.min(end - start, clause.end - clause.start);
      return { features: featuresOf(clause, setting), label: labels.find(covers), clause, setting };
    });
  });
}

/** For neighbouring clauses of which one may be kept, whether one label covers both. `keep` must not have seen them. */
export function joinExamples(clauses: readonly LabelledClause[], keep: Classifier): Example[] {
  const weighed = clauses
    .filter(({ clause }) => !isConnective(clause))
    .map((labelled) => ({ ...labelled, probability: keep.probability(labelled.features) }));
  return weighed.flatMap((later, at) => {
    const earlier = weighed[at - 1];
    if (earlier?.setting !== later.setting || Math.max(earlier.probability, later.probability) < 0.3) return [];
    if (!earlier.label && !later.label) return [];
    return { features: joinFeatures(earlier, later, later.setting), target: Number(earlier.label === later.label) };
  });
}

/** Whether each of the user's turns is pretence. What the rules for pasted text already take out is left out. */
export function voiceExamples(conversation: readonly LabelledTurn[]): Example[] {
  const turns = conversation.filter(({ role }) => role === "user");
  const texts = turns.map(({ text }) => text);
  return turns.flatMap((turn, index) => {
    const { text, isPretence } = turn;
    const prose = proseOf(text).text.trimEnd();
    if (isPretence && prose !== text.replaceAll("’", "'")) return [];
    const gameTurns = gameTurnsIn(texts.slice(0, index), (at) => turns[at].isPretence);
    return {
      features: voiceFeatures({ ...turn, text: prose }, conversation.slice(0, conversation.indexOf(turn)), gameTurns),
      target: Number(isPretence),
      weight: isPretence ? 2 : 1,
    };
  });
}
