import { encodeWords } from "../../src/extractors/meaning/vocabulary.js";
import { changes, labelledWords, needs, people } from "../support/examples.js";
import { writeTable } from "../support/generated.js";
import { seeded } from "../support/random.js";
import { centresOf, encodeRows } from "./algebra.js";
import { corpusOf } from "./corpus.js";
import { distil } from "./distil.js";
import { changesInLives, needsInLives } from "./lives.js";
import { learnPairs, topFive } from "./pairs.js";

const CELLS = 128;
const CREDIT =
  "Distilled from all-MiniLM-L6-v2 (Sentence Transformers, Apache-2.0), whose word pieces it shares,\n// on text of LongMemEval (MIT) and REALTALK (Apache-2.0), then trained on our own model-written examples.";

/** The labelled clauses of the people who are trained on. */
export const statedFacts = (): string[] =>
  people()
    .filter(({ isHeldOut }) => !isHeldOut)
    .flatMap(({ conversations }) => conversations.flat())
    .flatMap(labelledWords);

export async function train(folder: string): Promise<void> {
  const random = seeded(1);
  const [seen, unseen] = [false, true].map((held) => needs().filter(({ isHeldOut }) => isHeldOut === held));
  const [told, untold] = [false, true].map((held) => changes().filter(({ isHeldOut }) => isHeldOut === held));
  const stated = statedFacts();
  const examples = [...stated, ...seen.flatMap(({ fact, tasks, words }) => [fact, ...tasks, words.join(", ")])];
  const { words, student, lessons } = await distil(corpusOf(folder), examples, random);
  const meaning = (text: string) => student.meaning(student.rowsOf(text));
  const report = (when: string) => {
    const needed = unseen.flatMap(({ fact, tasks }) =>
      tasks.map((task) => [student.need(meaning(task), 0), meaning(fact)]),
    );
    const changed = untold.flatMap(({ was, changes }) => changes.map((change) => [meaning(was), meaning(change)]));
    const [ofTasks, ofChanges] = [needed, changed].map((pairs) => topFive(pairs, seeded(2)).toFixed(3));
    console.log(`${when}, held out, in the top 5 of 100: a task's fact ${ofTasks}, a fact's change ${ofChanges}`);
  };
  report("Distilled");
  const pairs = { needs: [...seen, ...needsInLives()], changes: [...told, ...changesInLives()], distractors: stated };
  learnPairs(student, pairs, lessons, random);
  report("Trained on pairs");

  const facts = [...stated, ...seen.map(({ fact }) => fact)].map((text) => meaning(text).vector);
  writeTable("extractors/meaning/table.generated.ts", CREDIT, "wordTableData", {
    WORDS: encodeWords(words),
    ROWS: encodeRows(student.table.rows),
    NEEDS: encodeRows(student.needs.rows),
    CELLS: encodeRows(centresOf(facts, CELLS, random)),
  });
}
