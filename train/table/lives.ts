// The pairs that the word table learns from lives.
import { type Change, isTaught, labelledWords, lives, type Need } from "../support/examples.js";

/** The facts of the lives that are taught, each with the probes that need it. */
export function needsInLives(): Need[] {
  return lives()
    .filter(isTaught)
    .flatMap(({ conversations, probes }) => {
      const textsOf = (wanted: Probe["kind"], fact: string) =>
        probes.flatMap(({ kind, text, pattern }) => (kind === wanted && (pattern?.test(fact) ?? true) ? text : []));
      return conversations
        .flat()
        .flatMap(labelledWords)
        .map((fact) => ({
          fact,
          tasks: textsOf("task", fact),
          questions: textsOf("question", fact),
          words: [],
          lookAlikes: textsOf("unrelated", fact),
          isHeldOut: false,
        }));
    })
    .filter(({ tasks, questions }) => tasks.length + questions.length > 0);
}

/** The changes of the lives that are taught. */
export function changesInLives(): Change[] {
  return lives()
    .filter(isTaught)
    .flatMap(({ conversations, probes }) => {
      const stated = conversations.flat().flatMap(labelledWords);
      return probes.flatMap(({ kind, text, pattern }) => {
        if (kind !== "untrue" || !pattern) return [];
        const changes = stated.filter((words) => pattern.test(words));
        const before = stated.filter((words) => new RegExp(text, "i").test(words) && !pattern.test(words));
        return changes.length > 0 ? before.map((was) => ({ was, changes, remarks: [], isHeldOut: false })) : [];
      });
    });
}
