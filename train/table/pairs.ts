import { DIMENSIONS, dot } from "../../src/extractors/meaning/table.js";
import type { Change, Need } from "../support/examples.js";
import { pick, type Random, shuffled } from "../support/random.js";
import { add } from "./algebra.js";
import type { Lesson } from "./distil.js";
import type { Encoded, Student } from "./student.js";

export const SETTINGS = {
  epochs: 20,
  batch: 128,
  changes: 56,
  scale: 10,
  rate: 0.15,
  needRate: 0.08,
  dropout: 0.15,
  lessons: 3,
  inertia: 20,
  words: 0.4,
};

function softmax(logits: number[]): number[] {
  const odds = logits.map(Math.exp);
  const total = odds.reduce((sum, value) => sum + value, 0);
  return odds.map((value) => value / total);
}

/** One step of a contrastive loss: the nth anchor should be nearer to the nth option than to all the others. */
function contrast(anchors: Encoded[], options: Encoded[], rate: number): void {
  const { scale } = SETTINGS;
  const gradients = options.map(() => new Float32Array(DIMENSIONS));
  for (const [index, anchor] of anchors.entries()) {
    const gradient = new Float32Array(DIMENSIONS);
    for (const [at, share] of softmax(options.map(({ vector }) => scale * dot(vector, anchor.vector))).entries()) {
      const error = scale * (share - Number(at === index));
      add(gradient, options[at].vector, error);
      add(gradients[at], anchor.vector, error);
    }
    anchor.learn(gradient, rate);
  }
  for (const [at, option] of options.entries()) option.learn(gradients[at], rate);
}

export interface Pairs {
  needs: Need[];
  changes: Change[];
  /** Facts that no task of a batch is taken to need. */
  distractors: string[];
}

/**
 * Moves each task towards the fact that it needs, and each fact towards the words that would change it. Lessons from
 * the teacher keep the rest of the table in place.
 */
export function learnPairs(
  student: Student,
  { needs, changes, distractors }: Pairs,
  lessons: Lesson[],
  random: Random,
) {
  const { epochs, batch, rate, needRate, dropout, inertia } = SETTINGS;
  const meaning = (text: string) => {
    const rows = student.rowsOf(text);
    return student.meaning(rows.length < 4 ? rows : rows.filter(() => random() > dropout));
  };
  const need = (text: string) => student.need(meaning(text), needRate);
  const requestFor = ({ tasks, questions, words }: Need) =>
    words.length > 0 && random() < SETTINGS.words ? pick(words, random) : pick([...tasks, ...questions], random);

  const learnChanges = () => {
    const some = shuffled(changes, random).slice(0, SETTINGS.changes);
    const before = () => some.map(({ was }) => meaning(was));
    const after = () => some.map(({ changes }) => meaning(pick(changes, random)));
    const remarks = some.flatMap(({ remarks }) => (remarks.length > 0 ? meaning(pick(remarks, random)) : []));
    contrast(before(), [...after(), ...remarks], rate);
    contrast(after(), before(), rate);
  };

  student.table.restart(inertia);
  student.needs.restart(inertia);
  for (let epoch = 0; epoch < epochs; epoch++) {
    const order = shuffled(needs, random);
    for (let from = 0; from < order.length; from += batch) {
      const some = order.slice(from, from + batch);
      const others = Array.from({ length: batch / 4 }, () => pick(distractors, random));
      contrast(some.map(requestFor).map(need), [...some.map(({ fact }) => fact), ...others].map(meaning), rate);
      // From the fact's side, with the look-alikes as hard negatives.
      const requests = [
        ...some.map(requestFor),
        ...some.slice(0, batch / 4).map(({ lookAlikes }) => pick(lookAlikes, random)),
      ];
      contrast(
        some.map(({ fact }) => meaning(fact)),
        requests.map(need),
        rate,
      );
      learnChanges();
      for (let count = 0; count < SETTINGS.lessons * batch; count++) {
        const { rows, gradient } = pick(lessons, random);
        student.meaning(rows).learn(
          gradient.map((value) => 5 * value),
          rate,
        );
      }
    }
  }
}

/** The share of pairs in which the first has the second among its nearest 5 of 100. */
export function topFive(pairs: readonly Encoded[][], random: Random): number {
  const hits = pairs.filter(([{ vector }, target]) => {
    const rivals = Array.from({ length: 99 }, () => pick(pairs, random)[1]);
    return rivals.filter((rival) => dot(rival.vector, vector) > dot(target.vector, vector)).length < 5;
  });
  return hits.length / pairs.length;
}
