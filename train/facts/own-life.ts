import { ownLifeFeatures } from "../../src/extractors/english/facts/own-life.js";
import { opensAsSelf } from "../../src/extractors/english/facts/voice.js";
import { type LabelledTurn, prompts } from "../support/examples.js";
import type { Example } from "../support/fit.js";

/** Pretence is rare among turns, and so are facts in a paragraph after a request. */
const RARE_WEIGHT = 2.5;

const example = (text: string, isOwn: boolean, weight = 1): Example => ({
  features: ownLifeFeatures(text),
  target: Number(isOwn),
  weight,
});

/** Turns that state a fact against those that only seem to. One that opens with "I" does not show which it is. */
export const ownLifeExamples = (conversations: readonly LabelledTurn[][], weight = 1): Example[] =>
  conversations
    .flat()
    .filter(
      ({ role, text, labels, isPretence }) => role === "user" && (isPretence ? !opensAsSelf(text) : labels.length > 0),
    )
    .map(({ text, isPretence }) =>
      example(text, !isPretence, isPretence || text.includes("\n") ? RARE_WEIGHT * weight : weight),
    );

export const setTaskExamples = (texts: readonly string[], weight: number): Example[] =>
  texts.map((text) => example(text, false, weight));

/** Our own set tasks, to train on or held out. */
export const setTasks = (held: boolean): string[] =>
  prompts().flatMap(({ text, label, isSetTask, isHeldOut }) =>
    isSetTask && label === "-" && isHeldOut === held ? text : [],
  );
