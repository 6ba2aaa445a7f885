// Turns to train on that are made from other examples.
import { type LabelledTurn, needs, prompts } from "../support/examples.js";
import { adviceRequests, impersonalProse, openingPrompts, sparePersonas, spareTasks } from "../support/public.js";
import { pick, seeded } from "../support/random.js";

/** The examples for tasks are examples here too: their facts are worth keeping, and most requests state none. */
export function loneTurns(folder: string): LabelledTurn[][] {
  const turn = (text: string, isFact: boolean): LabelledTurn[] => {
    const label = { start: 0, end: text.length, topic: "", weight: 0, needsContext: false, isChange: false };
    return [{ role: "user", text, labels: isFact ? [label] : [], isPretence: false }];
  };
  const pairs = needs().filter(({ isHeldOut }) => !isHeldOut);
  const requests = prompts().filter(({ isHeldOut, label }, row) => !isHeldOut && label !== "+" && row % 2 === 0);
  const plain = pairs
    .flatMap(({ tasks, questions }) => [tasks[0], ...questions])
    .filter((text) => !/\b(?:my|our)\b/i.test(text));
  return [
    ...[...pairs.map(({ fact }) => fact), ...sparePersonas(folder)].map((text) => turn(text, true)),
    ...[
      ...requests.map(({ text }) => text),
      ...plain,
      ...spareTasks(folder),
      ...openingPrompts(folder, 800),
      ...adviceRequests(folder, 1200),
      ...impersonalProse(folder, 700),
    ].map((text) => turn(text, false)),
  ];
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
