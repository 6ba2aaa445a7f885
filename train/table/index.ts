import { encodeWords } from "../../src/extractors/meaning/vocabulary.js";
import { needs, needsInLives, people } from "../support/examples.js";
import { writeTable } from "../support/generated.js";
import { seeded } from "../support/random.js";
import { centresOf, encodeRows } from "./algebra.js";
import { corpusOf } from "./corpus.js";
import { distil } from "./distil.js";
import { learnNeeds, topFive } from "./pairs.js";

const CELLS = 128;
const CREDIT =
  "Distilled from all-MiniLM-L6-v2 (Sentence Transformers, Apache-2.0), whose word pieces it shares,\n// on text of LongMemEval (MIT) and REALTALK (Apache-2.0), then trained on our own model-written examples.";

/** The labelled clauses of the people who are trained on. */
export const statedFacts = (): string[] =>
  people()
    .filter(({ isHeldOut }) => !isHeldOut)
    .flatMap(({ conversations }) => conversations.flat())
    .flatMap(({ text, labels }) => labels.map(({ start, end }) => text.slice(start, end)));

export async function train(folder: string): Promise<void> {
  const random = seeded(1);
  const all = needs();
  const [seen, unseen] = [all.filter(({ isHeldOut }) => !isHeldOut), all.filter(({ isHeldOut }) => isHeldOut)];
  const stated = statedFacts();
  const examples = [...stated, ...seen.flatMap(({ fact, tasks, words }) => [fact, ...tasks, words.join(", ")])];
  const { words, student, lessons } = await distil(corpusOf(folder), examples, random);
  console.log(
    `Held-out tasks with their fact in the top 5 of 100, distilled: ${topFive(student, unseen, seeded(2)).toFixed(3)}`,
  );
  learnNeeds(student, [...seen, ...needsInLives()], stated, lessons, random);
  console.log(`The same after training on pairs: ${topFive(student, unseen, seeded(2)).toFixed(3)}`);

  const facts = [...stated, ...seen.map(({ fact }) => fact)].map(
    (text) => student.meaning(student.rowsOf(text)).vector,
  );
  writeTable("extractors/meaning/table.generated.ts", CREDIT, "wordTableData", {
    WORDS: encodeWords(words),
    ROWS: encodeRows(student.table.rows),
    NEEDS: encodeRows(student.needs.rows),
    CELLS: encodeRows(centresOf(facts, CELLS, random)),
  });
}
