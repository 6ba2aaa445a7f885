import { matchesOf } from "../patterns.js";
import { blank, LINE_HEAD, withoutCode } from "./machine.js";
import { asksForWork, materialStart, pretenceStart, withoutDialogue, withoutLetter } from "./material.js";

/** A message reduced to what its speaker says in their own voice. */
export interface Prose {
  /**
   * As long as the message, so that offsets hold in both. Code, logs and pasted material are blanked, and each
   * quotation is filled with one made-up name.
   */
  text: string;
  /** The message sets a piece of work, so its general statements and orders belong to that work alone. */
  setsTask: boolean;
  /** Some of its lines are code, logs or quoted replies. */
  hasCode: boolean;
}

/** Below a task, a paragraph longer than this is taken for its input. */
const PASTED_PARAGRAPH = 250;

/** A full sentence or more, as a paragraph of its own with more to follow. */
const INSTRUCTION = /^\p{Lu}[^\n]{40,500}\.(?= *\n\s*\n\s*\S)/u;
const LINE = /\S.*/g;
const QUOTATION =
  /"[^"]{1,2000}"|“[^“”]{1,2000}”|«[^«»]{1,2000}»|['‘](?<=(?:^|[\s(]).)(?:[^'‘’\n]|\b['’]\b){1,300}['’](?!\w)/g;
const LONG_QUOTATION = /"""[\s\S]{1,20000}?"""/g;
/** An attachment's caption, or an action in a game: "*I draw my sword*". */
const ANNOTATION = /\[\w{1,20}: [^[\]\n]{1,500}\]|\*(?<=(?:^|\s)\*)I [^*\n]{1,200}\*/g;
/** Claude Code marks a paste so. */
const PASTE = /<pasted_content\b[\s\S]*?(?:<\/pasted_content\b[^>]{0,200}>|$)/g;
const WHOLLY_QUOTED = /^(\s*)["“]([^"“”\n]+)["”](\s*)$/;

function withoutQuotations(text: string): string {
  if (!/["“«‘’[*]|(?:^|[\s(])'/.test(text)) return text;
  return text
    .replace(WHOLLY_QUOTED, "$1 $2 $3")
    .replace(LONG_QUOTATION, blank)
    .replace(ANNOTATION, blank)
    .replace(QUOTATION, (quoted) => `"Q${"q".repeat(quoted.length - 3)}"`)
    .replaceAll("’", "'");
}

/** Whether the material at `start` is fenced or quoted, and so has a known end after which the speaker goes on. */
function isDelimited(message: string, prose: string, start: number): boolean {
  const first = start + message.slice(start).search(/\S/);
  return first >= start && (prose[first] === " " || prose[first] === '"');
}

/** A task that is set with no one in view is followed by its input, and not by its speaker's own words. */
const isImpersonalTask = (instruction: string): boolean =>
  !/\b(?:i|me|my|we|us|our)\b/i.test(instruction) &&
  (asksForWork(instruction) || /\b(?:you|should)\b/i.test(instruction));

export function proseOf(message: string): Prose {
  const uncoded = withoutCode(message.replace(PASTE, blank));
  const hasCode = uncoded !== message;
  const text = withoutQuotations(message.includes("\n") ? withoutDialogue(withoutLetter(uncoded)) : uncoded);
  const cutAt = (end: number) => ({ text: text.slice(0, end).padEnd(text.length), setsTask: true, hasCode });
  const instruction = INSTRUCTION.exec(text)?.[0];
  if (instruction && isImpersonalTask(instruction)) return cutAt(instruction.length);
  let setsTask = false;
  for (const { 0: line, index } of matchesOf(LINE, text)) {
    const head = line.slice(0, LINE_HEAD).trimEnd();
    const pretence = pretenceStart(head);
    const material = materialStart(head);
    if (pretence !== undefined) return cutAt(index + Math.min(pretence, material ?? pretence));
    if (material !== undefined && !isDelimited(message, text, index + material)) return cutAt(index + material);
    if (setsTask && line.length > PASTED_PARAGRAPH) return cutAt(index);
    setsTask ||= material !== undefined || asksForWork(head);
  }
  return { text, setsTask, hasCode };
}
