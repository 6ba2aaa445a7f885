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

export interface Need {
  fact: string;
  tasks: string[];
  questions: string[];
  words: string[];
  lookAlikes: string[];
  isHeldOut: boolean;
}

export interface Prompt {
  text: string;
  label: "+" | "?" | "<" | "-";
  isHeldOut: boolean;
}

const HELD_OUT_ONE_IN = 7;
const isHeldOut = (name: string): boolean => digestOf(name) % HELD_OUT_ONE_IN === 0;

function filesIn(name: string): { file: string; lines: string[] }[] {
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

function turnOf(line: string, file: string): LabelledTurn {
  const [, mark, marked = ""] = /^(u!?|a): ?(.*)$/.exec(line) ?? [];
  if (!mark) throw new Error(`${file}: this line is no turn: ${line}`);
  const labels: Label[] = [];
  let removed = 0;
  const text = marked.replaceAll("\\n", "\n").replace(/\{([a-z]+)([123])([~^]*)\|([^{}]*)\}/g, (...found) => {
    const [whole, topic, weight, flags, words, index] = found;
    const start = index - removed;
    removed += whole.length - words.length;
    const [needsContext, isChange] = [flags.includes("^"), flags.includes("~")];
    labels.push({ start, end: start + words.length, topic, weight: Number(weight), needsContext, isChange });
    return words;
  });
  return { role: mark === "a" ? "assistant" : "user", text, labels, isPretence: mark === "u!" };
}

export function people(folder: "conversations" | "basics" = "conversations"): Person[] {
  return filesIn(folder).map(({ file, lines }) => {
    const conversations: LabelledTurn[][] = [];
    for (const line of lines) {
      if (line.startsWith("##")) conversations.push([]);
      else if (!line.startsWith("#")) conversations.at(-1)?.push(turnOf(line, file));
    }
    return { name: file, conversations, isHeldOut: isHeldOut(file) };
  });
}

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

export function prompts(): Prompt[] {
  return filesIn("prompts").flatMap(({ file, lines }) =>
    lines.map((line) => {
      if (!/^[-+?<] \S/.test(line)) throw new Error(`${file}: this line has no label: ${line}`);
      const text = line.slice(2).replaceAll("\\n", "\n");
      return { text, label: line[0] as Prompt["label"], isHeldOut: isHeldOut(text) };
    }),
  );
}
