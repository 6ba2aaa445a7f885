// Public text that may be trained on. The benchmarks report on rows that are not used here.
import { createHash } from "node:crypto";
import { conversationsOf, taskPrompts, textsOf, turnsOf } from "../../bench/support/data.js";
import { splitSentences } from "../../src/extractors/text/sentences.js";
import { filesIn, type LabelledTurn, labelOf } from "./examples.js";
import { seeded, shuffled } from "./random.js";

/** The lives hold task prompts 1 to 100 as sessions, and measure silence on 101 to 160. */
const [SESSIONS, MEASURED] = [100, 160];

const HASH_CHARS = 12;
const MARK = / ([a-z]+)([123])([~^]*):(\d+)-(\d+)/g;

/** Set tasks from MT-Bench, Vicuna and Self-Instruct (Apache-2.0) that no measure of extraction uses. */
export const spareTasks = (folder: string): string[] => taskPrompts(folder).slice(MEASURED);

/** Those that no measure of silence uses. */
export const tasksNotAsked = (folder: string): string[] => [
  ...taskPrompts(folder).slice(0, SESSIONS),
  ...spareTasks(folder),
];

/** Every other self-description of PersonaChat (CC BY 4.0). The benchmark measures on the rest. */
export const sparePersonas = (folder: string): string[] =>
  textsOf(folder, "personas").filter((_, row) => row % 2 === 0);

function sentencesOf(folder: string, speaker: string, count: number, fits: (text: string) => boolean): string[] {
  const measured = new Set(textsOf(folder, "asides"));
  const sentences = new Set<string>();
  for (const conversation of conversationsOf(folder, "longmemeval")) {
    const turns = turnsOf(conversation).filter(({ role, text }) => role === speaker && !measured.has(text));
    for (const { text } of turns.flatMap((turn) => splitSentences(turn.text))) if (fits(text)) sentences.add(text);
    if (sentences.size > 3 * count) break;
  }
  return shuffled([...sentences], seeded(1)).slice(0, count);
}

/** Paragraphs of assistants' sentences in LongMemEval (MIT): prose that is about nobody's own life. */
export function impersonalProse(folder: string, count: number): string[] {
  const isImpersonal = (text: string) => /^[A-Z][^*:]{30,200}\.$/.test(text) && !/\b(?:I|my|we|our)\b/i.test(text);
  const sentences = sentencesOf(folder, "assistant", 3 * count, isImpersonal);
  return Array.from({ length: count }, (_, at) => sentences.slice(3 * at, 3 * at + 3).join(" "));
}

const ADVICE = /\b(?:recommend|suggest|(?:some|the) (?:good|best|great|popular|must))/i;

/** Users' requests for a recommendation in LongMemEval (MIT). What is best depends on who asks. */
export const adviceRequests = (folder: string, count: number): string[] =>
  sentencesOf(folder, "user", count, (text) => /^.{25,160}\?$/.test(text) && ADVICE.test(text));

/** The turns of LongMemEval (MIT) and REALTALK (Apache-2.0) that data/labels marks, each after the turn before it. */
export function labelledTurns(folder: string): LabelledTurn[][] {
  return filesIn("labels").flatMap(({ file, lines }) => {
    const marks = new Map(lines.map((line) => [line.slice(0, HASH_CHARS), line]));
    const sessions = [...conversationsOf(folder, file.replace(".txt", ""))].flatMap(({ sessions }) => sessions);
    return sessions.flatMap(({ turns }) =>
      turns.flatMap(({ text, role, speaker }, at): LabelledTurn[][] => {
        const hash = createHash("md5").update(text).digest("hex").slice(0, HASH_CHARS);
        const line = marks.get(hash);
        if (!line) return [];
        marks.delete(hash);
        const labels = [...line.matchAll(MARK)].map(([, topic, weight, flags, start, end]) =>
          labelOf(Number(start), Number(end), topic, weight, flags),
        );
        const before = turns
          .slice(Math.max(0, at - 1), at)
          .filter((turn) => turn.role !== role || turn.speaker !== speaker)
          .map((turn): LabelledTurn => ({ role: "assistant", text: turn.text, labels: [], isPretence: false }));
        return [[...before, { role: "user", text, labels, isPretence: false }]];
      }),
    );
  });
}

/** First prompts in LongMemEval (MIT) that neither speak of the one who asks nor want advice. */
export function openingPrompts(folder: string, count: number): string[] {
  const prompts = new Set<string>();
  for (const { sessions } of conversationsOf(folder, "longmemeval")) {
    for (const { turns } of sessions) {
      const [{ role = "", text = "" } = {}] = turns;
      if (role === "user" && text.length < 600 && !ADVICE.test(text) && !/\b(?:I|my)\b/i.test(text)) prompts.add(text);
    }
  }
  return shuffled([...prompts], seeded(1)).slice(0, count);
}
