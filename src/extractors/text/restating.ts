import { splitSentences } from "./sentences.js";
import { termsOf } from "./terms.js";

/** What a text says, reduced to what can be compared. */
export interface Gist {
  terms: ReadonlySet<string>;
  negated: boolean;
}

export const FIRST_PERSON = /\b(?:I|me|my|mine)\b/i;
const NEGATION = /\b(?:not|no|never|neither|nor|cannot|dont|doesnt|didnt|isnt|cant|wont)\b|n['’]t\b/i;
const SPEAKER_LABEL = /^[^:\n]{1,80}: /;

export const gistOf = (text: string): Gist => ({ terms: new Set(termsOf(text)), negated: NEGATION.test(text) });

/** The share of a statement's terms that a text holds. It is 0 if the text lacks one of its numbers. */
export function coverage(text: Gist, statement: Gist): number {
  let held = 0;
  for (const term of statement.terms) {
    if (text.terms.has(term)) held++;
    else if (/\d/.test(term)) return 0;
  }
  return held / (statement.terms.size || 1);
}

export const sentencesOf = (text: string): string[] => splitSentences(text).map((sentence) => sentence.text);

export function lostSentences(was: string, now: string): string[] {
  const remaining = new Set(sentencesOf(now));
  return sentencesOf(was).filter((sentence) => !remaining.has(sentence));
}

/** The text without the sentences that `drop` picks. Lines that lose all of theirs go too. */
export function cutSentences(text: string, drop: (sentence: string) => boolean): string {
  const sentences = splitSentences(text);
  let kept = "";
  let cut = false;
  let end = 0;
  let gap = "";
  for (const sentence of sentences) {
    const before = text.slice(end, sentence.start);
    // Of the gaps around what is cut, the one that breaks a line wins.
    if (!gap.includes("\n")) gap = before;
    end = sentence.end;
    if (drop(sentence.text)) {
      cut = true;
    } else {
      kept += (kept === "" ? "" : gap) + sentence.text;
      gap = "";
    }
  }
  return cut ? kept : text;
}

/** The same for a summary, whose lines keep their speaker. Gives "" when nothing but the line with the date is left. */
export function cutFromSummary(summary: string, drop: (sentence: string, speaker?: string) => boolean): string {
  const lines = summary.split("\n");
  const kept = lines.flatMap((line) => {
    const label = SPEAKER_LABEL.exec(line)?.[0] ?? "";
    const speaker = label.slice(0, -2) || undefined;
    // In a host's summary what stands before the colon may be part of the statement.
    let first = true;
    const rest = cutSentences(line.slice(label.length), (sentence) => {
      const opensLine = first;
      first = false;
      return drop(sentence, speaker) || (opensLine && label !== "" && drop(label + sentence, speaker));
    });
    return rest === "" && line !== "" ? [] : [label + rest];
  });
  const text = kept.join("\n").trim();
  return kept.length < lines.length && /^[^\n:]{0,40}\d{4}-\d\d-\d\d[^\n]{0,30}$/.test(text) ? "" : text;
}
