// Turns to train on that are made from other examples.
import { changes, type LabelledTurn, needs, prompts } from "../support/examples.js";
import { adviceRequests, impersonalProse, openingPrompts, sparePersonas, spareTasks } from "../support/public.js";
import { pick, seeded } from "../support/random.js";

const plainTurn = (text: string): LabelledTurn[] => [{ role: "user", text, labels: [], isPretence: false }];

function factTurn(text: string, isChange = false): LabelledTurn[] {
  const label = { start: 0, end: text.length, topic: "", weight: 0, needsContext: false, isChange };
  return [{ role: "user", text, labels: [label], isPretence: false }];
}

/** The examples for tasks are examples here too: their facts are worth keeping, and most requests state none. */
export function loneTurns(folder: string): LabelledTurn[][] {
  const pairs = needs().filter(({ isHeldOut }) => !isHeldOut);
  // A set task's input may read just like a fact. That is for the model of whole messages to see.
  const requests = prompts().filter(
    ({ isHeldOut, label, isSetTask, text }, row) =>
      !isHeldOut && label !== "+" && row % 2 === 0 && !(isSetTask && /\b(?:I|my)\b/i.test(text)),
  );
  const plain = pairs
    .flatMap(({ tasks, questions }) => [tasks[0], ...questions])
    .filter((text) => !/\b(?:my|our)\b/i.test(text));
  return [
    ...[...pairs.map(({ fact }) => fact), ...sparePersonas(folder)].map((text) => factTurn(text)),
    ...[
      ...requests.map(({ text }) => text),
      ...plain,
      ...spareTasks(folder),
      ...openingPrompts(folder, 800),
      ...adviceRequests(folder, 1200),
      ...impersonalProse(folder, 700),
    ].map(plainTurn),
  ];
}

/** Each fact that was written with its changes, and those changes, as turns that are labelled whole. */
export function pairedTurns(): LabelledTurn[][] {
  return changes()
    .filter(({ isHeldOut }) => !isHeldOut)
    .flatMap(({ was, changes }) => [was, ...changes].map((text, at) => factTurn(text, at > 0)));
}

const LEAD_INS = ["fyi", "btw", "heads up", "oh and", "also", "just so you know", "ok so", "ps", "thanks.", "lol"];

/** The plain statements again, after a lead-in and as they are typed on a phone. */
export function typedCasually(conversations: LabelledTurn[][]): LabelledTurn[][] {
  const random = seeded(1);
  return conversations
    .flat()
    .filter(({ labels }) => labels.length === 1 && !labels[0].needsContext)
    .map(({ text, labels: [label], ...turn }) => {
      const lead = `${pick(LEAD_INS, random)} `;
      const words = text.slice(label.start, label.end).replace(/\.$/, "");
      const typed = lead + (random() < 0.7 ? words.toLowerCase().replaceAll("'", "") : words);
      return [{ ...turn, text: typed, labels: [{ ...label, start: lead.length, end: typed.length }] }];
    });
}

const OPENINGS = ["", "", "", "Hi, ", "Hello! ", "About me: "];
const JOINTS = [". ", ". ", ", ", ", and ", " and ", "\n"];

/** Tidy facts in a row. In the conversations those are mostly pasted letters, but people introduce themselves so too. */
export function introductions(conversations: LabelledTurn[][], count: number): LabelledTurn[][] {
  const random = seeded(1);
  const facts = conversations
    .flat()
    .flatMap(({ text, labels }) => labels.map((label) => ({ label, words: text.slice(label.start, label.end) })))
    .filter(({ label, words }) => !label.needsContext && /^(?:I|[Mm]y|[Ww]e)\b/.test(words));
  return Array.from({ length: count }, (_, index) => {
    const turn: LabelledTurn = { role: "user", text: pick(OPENINGS, random), labels: [], isPretence: false };
    const joint = pick(JOINTS, random);
    for (let added = 0; added <= index % 4; added++) {
      const { label, words } = pick(facts, random);
      const start = turn.text.length + (added > 0 ? joint.length : 0);
      turn.text += (added > 0 ? joint : "") + words.replace(/\.$/, "");
      turn.labels.push({ ...label, start, end: turn.text.length });
    }
    turn.text += ".";
    const before = index % 5 < 2 ? pick(conversations, random).slice(0, 2) : [];
    return [...(before.some(({ isPretence }) => isPretence) ? [] : before), turn];
  });
}
