import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

export interface Turn {
  id: string;
  role: string;
  speaker?: string;
  text: string;
}

export interface Question {
  id: string;
  text: string;
  category: string;
  answer: string;
  askedAt?: string;
  evidence: string[];
}

export interface Conversation {
  id: string;
  sessions: { id: string; at: string; turns: Turn[] }[];
  questions: Question[];
}

/** The conversations of one set, in the order of their file names. */
export function* conversationsOf(folder: string, set: string): Generator<Conversation> {
  const directory = join(folder, "retrieval", set);
  for (const file of readdirSync(directory).sort()) {
    if (file.endsWith(".json.gz")) yield JSON.parse(gunzipSync(readFileSync(join(directory, file))).toString());
  }
}

export const turnsOf = ({ sessions }: Conversation): Turn[] => sessions.flatMap(({ turns }) => turns);

export function rowsOf<Row>(folder: string, file: string): Row[] {
  const lines = readFileSync(join(folder, file), "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

/** The texts of one set in `extraction.jsonl`. */
export const textsOf = (folder: string, name: string): string[] =>
  rowsOf<{ set: string; text: string }>(folder, "extraction.jsonl").flatMap(({ set, text }) =>
    set === name ? text : [],
  );

/** Requests that have nothing to do with anyone's past. */
export const taskPrompts = (folder: string): string[] => textsOf(folder, "task-prompts");

/** The task prompts on which no gate was fitted. */
export const unseenTaskPrompts = (folder: string): string[] => taskPrompts(folder).slice(100, 160);

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[a-z0-9]{3,}|\d+/g) ?? [];

/** Whether the text has every word of the answer: its runs of digits, or of three or more letters and digits. */
export function holdsAnswer(text: string, answer: string): boolean {
  const words = new Set(wordsOf(text));
  const wanted = wordsOf(String(answer));
  return wanted.length > 0 && wanted.every((word) => words.has(word));
}

/** The questions whose evidence holds their answer. */
export function literalQuestions(conversation: Conversation): Question[] {
  const texts = new Map(turnsOf(conversation).map(({ id, text }) => [id, text]));
  return conversation.questions.filter(({ evidence, answer }) =>
    holdsAnswer(evidence.map((id) => texts.get(id)).join("\n"), answer),
  );
}
