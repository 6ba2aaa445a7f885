// Reads the files that data/README.md describes.
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { digestOf } from "./random.js";

export interface Label {
  start: number;
  end: number;
  topic: string;
  /** From 1 to 3. */
  weight: number;
  needsContext: boolean;
  isChange: boolean;
}

export interface LabelledTurn {
  role: "user" | "assistant";
  text: string;
  labels: Label[];
  /** Role play, fiction or someone else's words. */
  isPretence: boolean;
}

export interface Person {
  name: string;
  conversations: LabelledTurn[][];
  /** Never trained on. */
  isHeldOut: boolean;
}

/** What a person types after their last conversation, or what no longer holds by then. */
export interface Probe {
  kind: "task" | "question" | "unrelated" | "untrue";
  /** The prompt, or a pattern of the words that no longer hold. */
  text: string;
  /** The words that the prompt needs, or those that told of the change. */
  pattern?: RegExp;
}

export interface Life extends Person {
  /** The day of each conversation. */
  days: string[];
  probes: Probe[];
}

export interface Need {
  fact: string;
  tasks: string[];
  questions: string[];
  words: string[];
  lookAlikes: string[];
  isHeldOut: boolean;
}

export interface Change {
  was: string;
  /** Later words by which it no longer holds. */
  changes: string[];
  /** Later words on the same matter by which it still does. */
  remarks: string[];
  isHeldOut: boolean;
}

export interface Prompt {
  text: string;
  label: "+" | "?" | "<" | "-";
  /** It comes from a file of tidy assignments. */
  isSetTask: boolean;
  isHeldOut: boolean;
}

const HELD_OUT_ONE_IN = 7;
const isHeldOut = (name: string): boolean => digestOf(name) % HELD_OUT_ONE_IN === 0;

export function filesIn(name: string): { file: string; lines: string[] }[] {
  const folder = fileURLToPath(new URL(`../data/${name}/`, import.meta.url));
  return readdirSync(folder)
    .sort()
    .map((file) => ({
      file,
      lines: readFileSync(folder + file, "utf8")
        .split("\n")
        .filter(Boolean),
    }));
}

export function labelOf(start: number, end: number, topic: string, weight: string, flags: string): Label {
  return {
    start,
    end,
    topic,
    weight: Number(weight),
    needsContext: flags.includes("^"),
    isChange: flags.includes("~"),
  };
}

function turnOf(line: string, file: string): LabelledTurn {
  const [, mark, marked = ""] = /^(u!?|a): ?(.*)$/.exec(line) ?? [];
  if (!mark) throw new Error(`${file}: this line is no turn: ${line}`);
  const labels: Label[] = [];
  let removed = 0;
  const text = marked.replaceAll("\\n", "\n").replace(/\{([a-z]+)([123])([~^]*)\|([^{}]*)\}/g, (...found) => {
    const [whole, topic, weight, flags, words, index] = found;
    const start = index - removed;
    removed += whole.length - words.length;
    labels.push(labelOf(start, start + words.length, topic, weight, flags));
    return words;
  });
  return { role: mark === "a" ? "assistant" : "user", text, labels, isPretence: mark === "u!" };
}

const PROBES: Record<string, Probe["kind"]> = { "+ ": "task", "? ": "question", "- ": "unrelated", "x ": "untrue" };

function peopleIn(folder: string): Life[] {
  return filesIn(folder).map(({ file, lines }) => {
    const life: Life = { name: file, conversations: [], days: [], probes: [], isHeldOut: isHeldOut(file) };
    for (const line of lines) {
      const kind = PROBES[line.slice(0, 2)];
      const [text = "", pattern] = line.slice(2).split(" || ");
      if (kind) life.probes.push({ kind, text, pattern: pattern ? new RegExp(pattern, "i") : undefined });
      else if (line.startsWith("##")) {
        life.conversations.push([]);
        life.days.push(text.trim());
      } else if (!line.startsWith("#")) life.conversations.at(-1)?.push(turnOf(line, file));
    }
    return life;
  });
}

export const labelledWords = ({ text, labels }: LabelledTurn): string[] =>
  labels.map(({ start, end }) => text.slice(start, end));

export const lives = (): Life[] => peopleIn("lives");
export const people = (): Person[] => [...peopleIn("conversations"), ...lives()];
export const basics = (): Person[] => peopleIn("basics");

export function needs(): Need[] {
  return filesIn("needs").flatMap(({ file, lines }) =>
    lines.map((line) => {
      const [fact = "", ...fields] = line.split(" || ");
      if (fields.length !== 4) throw new Error(`${file}: this line needs five fields: ${line}`);
      const [tasks = [], questions = [], words = [], lookAlikes = []] = fields.map((field, index) =>
        field.split(index === 2 ? "," : " | ").map((part) => part.trim()),
      );
      return { fact, tasks, questions, words, lookAlikes, isHeldOut: isHeldOut(fact) };
    }),
  );
}

/**
 * Whether the word table and the classifiers of prompts and updates learn a life. They learn it by heart, so the weights
 * that rest on them are fitted on the other lives.
 */
export const isTaught = ({ name, isHeldOut }: Life): boolean => !isHeldOut && digestOf(`${name} taught`) % 4 !== 0;

export function prompts(): Prompt[] {
  return filesIn("prompts").flatMap(({ file, lines }) =>
    lines.map((line) => {
      if (!/^[-+?<] \S/.test(line)) throw new Error(`${file}: this line has no label: ${line}`);
      const text = line.slice(2).replaceAll("\\n", "\n");
      return {
        text,
        label: line[0] as Prompt["label"],
        isSetTask: file.includes("set-tasks"),
        isHeldOut: isHeldOut(text),
      };
    }),
  );
}

export function changes(): Change[] {
  return filesIn("changes").flatMap(({ file, lines }) =>
    lines.map((line) => {
      const [was = "", changes, remarks] = line.split(" || ");
      if (!changes || !remarks) throw new Error(`${file}: this line needs three fields: ${line}`);
      return { was, changes: changes.split(" | "), remarks: remarks.split(" | "), isHeldOut: isHeldOut(was) };
    }),
  );
}
