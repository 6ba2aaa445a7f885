import { blocksOf, FENCE, LIST_MARKER, PASSAGE_CHARS, pieces, type Section } from "./markdown.js";

export interface Note extends Section {
  /** When it was written, as YYYY-MM-DD, if a comment or a heading above it says so. */
  date?: string;
}

const NOTE_CHARS = 4 * PASSAGE_CHARS;
const LABEL_CHARS = 100;
const CODE_OR_COMMENT = /`[^`\n]{1,200}`|[ \t]?<!--(?:(?!<!--).){0,2000}?-->/g;
/** OpenClaw writes `<!-- observed: 2026-05-10 | status: superseded -->` above an entry. */
const MARK = /^\s*<!--[^<>]{0,300}\b(?:observed|status):[^<>]{0,300}-->\s*$/;
const OBSERVED = /\bobserved: *(\d{4}-\d\d-\d\d)/;
const DATED_HEADING = /(?:^| > )(\d{4}-\d\d-\d\d)\b/;
/** "Pets:" or "**Pets:**", which says nothing without the items below it. */
const LABEL = /^[^:：]+[:：][*_]{0,2}$/;
/** "Rex", which stands alone and also says whose the items below it are. */
const SUBJECT = /^[^\s.!?:,]{1,30}(?: [^\s.!?:,]{1,30}){0,2}$/;

/** Drops the comments outside code, and sets each mark apart as a block of its own. */
function withoutComments(markdown: string): string {
  const lines = markdown.split(/\r\n?|\n/);
  const lastClosing = lines.findLastIndex((line) => line.includes("-->"));
  let fence: string | undefined;
  let inComment = false;
  const kept = lines.map((line, index) => {
    const marker = inComment ? undefined : FENCE.exec(line)?.[1];
    if (fence || marker) {
      fence = marker === fence ? undefined : (fence ?? marker);
      return line;
    }
    if (!inComment && MARK.test(line)) return `\n${line}\n`;
    inComment ||= /^\s*<!--/.test(line) && index <= lastClosing;
    if (inComment && !line.includes("-->")) return "";
    const rest = inComment ? line.slice(line.indexOf("-->") + 3) : line;
    inComment = false;
    return rest.replace(CODE_OR_COMMENT, (match) => (match.startsWith("`") ? match : ""));
  });
  return kept.join("\n");
}

function unwrapped(text: string): string {
  if (/```|~~~|^\|/.test(text)) return text;
  return text
    .split("\n")
    .map((line) => line.trim().replace(/^> /, ""))
    .join(" ");
}

/** "Status: active" under a second heading is about something else, and would otherwise be taken for a repeat. */
function toldApart(notes: Note[]): Note[] {
  const firstUnder = new Map<string, string | undefined>();
  return notes.map((note) => {
    const { text, heading } = note;
    if (!firstUnder.has(text)) firstUnder.set(text, heading);
    return heading && heading !== firstUnder.get(text)
      ? { ...note, text: `${heading.split(" > ").at(-1)}: ${text}` }
      : note;
  });
}

/**
 * Each list item and paragraph as a note of its own, without its marker and its comments. An item under a label takes
 * the label with it, and one that is marked as superseded is left out.
 */
export function splitNotes(markdown: string): Note[] {
  const notes: Note[] = [];
  /** What holds for the blocks that are indented further. A paragraph's label holds for the list after it. */
  let parents: { depth: number; label?: string; mark: string }[] = [];
  let pendingMark = "";
  let section: string | undefined;
  for (const block of blocksOf(withoutComments(markdown))) {
    const { heading, indent } = block;
    if (MARK.test(block.text)) {
      pendingMark = block.text;
      continue;
    }
    const depth = LIST_MARKER.test(block.text) || indent > 0 ? Math.min(indent, 16) : -1;
    parents = heading === section ? parents.filter((parent) => parent.depth < depth) : [];
    section = heading;
    const mark = pendingMark || (parents.at(-1)?.mark ?? "");
    pendingMark = "";
    const own = unwrapped(block.text.replace(LIST_MARKER, ""));
    const isLabel = own.length <= LABEL_CHARS && LABEL.test(own) && !/[.!?。] /.test(own);
    const labels = parents.flatMap(({ label }) => label ?? []);
    const subject = SUBJECT.test(own) ? `${own}:` : undefined;
    if (isLabel || depth >= 0) parents.push({ depth, label: isLabel ? own : subject, mark });
    if (/\bstatus: *superseded\b/i.test(mark) || !/[\p{L}\p{N}]/u.test(own)) continue;
    const date = OBSERVED.exec(mark)?.[1] ?? DATED_HEADING.exec(heading ?? "")?.[1];
    // A label that no item follows is kept, unless it is an empty field of a form.
    if (labels.length > 0 && notes.at(-1)?.text === labels.join(" ")) notes.pop();
    if (isLabel && /^[*_]{2}/.test(own)) continue;
    // Steps mean little without their order.
    const step = labels.length > 0 ? (/^\d+[.)]/.exec(block.text) ?? []) : [];
    for (const text of pieces([...labels, ...step, own].join(" "), NOTE_CHARS)) notes.push({ text, heading, date });
  }
  return toldApart(notes);
}
