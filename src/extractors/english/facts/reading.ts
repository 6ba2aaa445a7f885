import type { Sentence } from "../../text/sentences.js";
import { pattern } from "../patterns.js";
import { isQuestion, leadInLength, lengthWithoutTail } from "../trimming.js";
import { MAX_FACT_CHARS } from "./judge.js";
import { findTrigger, type Heading, marked, opensOwnList, underHeading } from "./marks.js";
import { isInstruction } from "./rules/instructions.js";
import type { Surroundings } from "./rules/rule.js";
import type { Trigger } from "./rules/triggers.js";
import { canBeReferredTo, type Finding, findStatements } from "./statements.js";

/** How many sentences at each end of a long message count as its opening and its conclusion. */
const EDGE_SENTENCES = 2;
const INSTRUCTION_CONFIDENCE = 0.9;
const TAKES_BACK =
  /^(?:just kidding|jk|kidding|only joking|not really|scratch that|not|that was a (?:joke|lie))\W*$|^\/s$/i;
/** Says more of the person or pet in the sentence before: "His name is Rex", "She lives in Oslo". */
const CONTINUES = pattern`^(?:(?:his|her|its|their) (?:names?|birthday) (?:is|are)|it(?:'s| is) (?:called|named)|
  s?he(?:'s| is) (?:\d|an? |allergic|vegan|vegetarian)|s?he (?:lives|works|turns|studies|loves|hates))`;

function findUnmarked(sentence: string, surroundings: Surroundings): Finding[] {
  const start = leadInLength(sentence);
  const body = sentence.slice(start);
  // Nothing in a bare question is the speaker's own.
  if (isQuestion(body) && !/\b(?:i|im|ive|me|my|mine|we|our|always|never)\b|[,;]/i.test(body)) return [];
  if ((!isQuestion(body) || /^(?:can|could|would) you/i.test(body)) && isInstruction(body, surroundings)) {
    return [{ start, end: start + lengthWithoutTail(body), type: "procedure", confidence: INSTRUCTION_CONFIDENCE }];
  }
  return findStatements(sentence, surroundings);
}

/** A sentence and what has been found in it. A later sentence may still add to that, or take it back. */
interface Reading extends Sentence {
  findings: Finding[];
}

/** What a sentence does to the one before it: take it back, mark it ("Remember that."), or carry it on. */
function bearsOn(before: Reading, { text, start }: Sentence, bareTrigger?: Trigger): boolean {
  const last = before.findings.at(-1);
  if (TAKES_BACK.test(text)) {
    before.findings = [];
  } else if (bareTrigger && !isQuestion(before.text)) {
    const finding = marked(bareTrigger, before.text, leadInLength(before.text));
    if (finding) before.findings = [finding];
  } else if (
    last &&
    !last.restate &&
    CONTINUES.test(text) &&
    /\b(?:my|our|an?) /i.test(before.text.slice(last.start)) &&
    !isQuestion(text) &&
    start - before.start - last.end < 4
  ) {
    last.end = start - before.start + lengthWithoutTail(text);
  } else {
    return false;
  }
  return true;
}

/** Joins a statement such as "I bought it in May" to the sentence that says what "it" is, or else drops it. */
function settleReference(reading: Reading, before?: Reading): void {
  const [first] = reading.findings;
  if (!first?.leansBack) return;
  reading.findings.shift();
  if (!before || reading.start - before.end > 1 || !canBeReferredTo(before.text)) return;
  const end = reading.start - before.start + first.end;
  const last = before.findings.at(-1);
  const start = last?.start ?? leadInLength(before.text);
  if (last?.restate || end - start > MAX_FACT_CHARS) return;
  if (last) last.end = end;
  else before.findings = [{ ...first, start, end, omitted: undefined }];
}

/** The findings of each sentence of a message's prose. */
export function read(sentences: Sentence[], prose: string, message: Surroundings): Reading[] {
  const readings: Reading[] = [];
  let heading: Heading | undefined;
  for (const [index, sentence] of sentences.entries()) {
    const { text } = sentence;
    const before = readings.at(-1);
    const reading: Reading = { text, start: sentence.start, end: sentence.end, findings: [] };
    readings.push(reading);
    if (heading && index > heading.index + 1 && /\n *\r?\n/.test(prose.slice(before?.end, sentence.start))) {
      heading = undefined;
    }
    const atEdge = !message.brief && (index < EDGE_SENTENCES || index >= sentences.length - EDGE_SENTENCES);
    const listsSelf = heading !== undefined && !heading.trigger;
    const surroundings = atEdge || listsSelf ? { ...message, atEdge, listsSelf } : message;
    const match = findTrigger(text, surroundings);
    const bareTrigger = match && lengthWithoutTail(text.slice(match.start)) === 0 ? match.trigger : undefined;
    if (text.endsWith(":") && (bareTrigger || opensOwnList(text))) {
      heading = { trigger: bareTrigger, text, index };
      continue;
    }
    if ((message.isUser && before && bearsOn(before, sentence, bareTrigger)) || bareTrigger) continue;
    const finding = (heading && underHeading(heading, text)) ?? (match && marked(match.trigger, text, match.start));
    reading.findings = finding ? [finding] : message.isUser ? findUnmarked(text, surroundings) : [];
    settleReference(reading, before);
  }
  return readings;
}
