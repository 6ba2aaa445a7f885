import { wordsOf } from "../../src/extractors/meaning/pieces.js";
import { DIMENSIONS } from "../../src/extractors/meaning/table.js";
import { type Random, seeded, shuffled } from "../support/random.js";
import { principalProjection, type Vector } from "./algebra.js";
import type { Corpus } from "./corpus.js";
import { Student } from "./student.js";
import { teacherPieces, teacherVectors } from "./teacher.js";

/** With its words, a table of this many rows stays under 4 MB. */
const ROWS = 32_000;
/** A word of our own examples counts as this many of the corpus. */
const OWN_WORD_COUNT = 6;
const EPOCHS = 5;
const RATE = 0.25;

export interface Lesson {
  rows: number[];
  /** The gradient of the loss, which is minus the cosine to the teacher's vector. */
  gradient: Vector;
}

/** The teacher's pieces, and the commonest words that it would cut up, in order of frequency. */
async function vocabularyOf(counts: ReadonlyMap<string, number>): Promise<string[]> {
  const countOf = (word: string) => counts.get(word) ?? 0;
  const byCount = (a: string, b: string) => countOf(b) - countOf(a);
  const pieces = (await teacherPieces()).filter((piece) => /^(?:##)?[a-z]+$/.test(piece));
  const own = new Set(pieces.map((piece) => piece.replace("##", "#")));
  const isPlural = (word: string) =>
    word.length > 4 && word.endsWith("s") && countOf(word.slice(0, -1)) > countOf(word);
  const added = [...counts.keys()]
    .filter((word) => !own.has(word) && word.length <= 20 && !isPlural(word))
    .sort(byCount);
  return [...own, ...added.slice(0, ROWS - own.size)].sort(byCount);
}

/** A table whose sums point where the teacher's vectors do, and the lessons that keep it there. */
export async function distil(corpus: Corpus, examples: readonly string[], random: Random) {
  const counts = new Map(corpus.counts);
  for (const word of examples.flatMap(wordsOf)) counts.set(word, (counts.get(word) ?? 0) + OWN_WORD_COUNT);
  const words = await vocabularyOf(counts);
  const sentences = [...corpus.sentences, ...examples];
  const targets = await teacherVectors(sentences);
  // The axes come from the corpus alone, so that new examples do not turn the whole table.
  const sample = shuffled(targets.slice(0, corpus.sentences.length), seeded(1)).slice(0, 10_000);
  const project = principalProjection(sample, DIMENSIONS, seeded(1));

  // A word starts as the teacher's vector for it alone, weighted by its rarity (smooth inverse frequency).
  const alone = await teacherVectors(words.map((word) => word.replace("#", "")));
  const weightOf = (word: string) =>
    word.startsWith("#") ? 0.3 : 0.02 / (0.02 + (counts.get(word) ?? 0) / corpus.total);
  const student = new Student(
    words,
    words.map((word, row) => project(alone[row]).map((value) => value * weightOf(word))),
  );
  const lessons: Lesson[] = sentences.map((text, index) => ({
    rows: student.rowsOf(text),
    gradient: project(targets[index]).map((value) => -value),
  }));
  student.table.restart(0.5);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const { rows, gradient } of shuffled(lessons, random)) student.meaning(rows).learn(gradient, RATE);
  }
  return { words, student, lessons };
}
