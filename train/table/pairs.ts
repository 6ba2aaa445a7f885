import { DIMENSIONS, dot } from "../../src/extractors/meaning/table.js";
import type { Need } from "../support/examples.js";
import { pick, type Random, shuffled } from "../support/random.js";
import { add } from "./algebra.js";
import type { Lesson } from "./distil.js";
import type { Encoded, Student } from "./student.js";

export const SETTINGS = {
  epochs: 20,
  batch: 128,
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

/** Moves each task towards the fact that it needs, while lessons from the teacher keep the rest of the table in place. */
export function learnNeeds(student: Student, needs: Need[], distractors: string[], lessons: Lesson[], random: Random) {
  const { epochs, batch, rate, needRate, dropout, inertia } = SETTINGS;
  const meaning = (text: string) => {
    const rows = student.rowsOf(text);
    return student.meaning(rows.length < 4 ? rows : rows.filter(() => random() > dropout));
  };
  const need = (text: string) => student.need(meaning(text), needRate);
  const requestFor = ({ tasks, questions, words }: Need) =>
    words.length > 0 && random() < SETTINGS.words ? pick(words, random) : pick([...tasks, ...questions], random);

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

/** The share of tasks whose fact is among the nearest 5 of 100. */
export function topFive(student: Student, needs: Need[], random: Random): number {
  const meaning = (text: string) => student.meaning(student.rowsOf(text));
  const facts = needs.map(({ fact }) => meaning(fact).vector);
  const hits = needs.flatMap(({ tasks }, index) =>
    tasks.map((task) => {
      const { vector } = student.need(meaning(task), 0);
      const rivals = shuffled(facts, random).slice(0, 99);
      return rivals.filter((rival) => dot(rival, vector) > dot(facts[index], vector)).length < 5;
    }),
  );
  return hits.filter(Boolean).length / hits.length;
}
