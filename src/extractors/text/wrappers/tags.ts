import { matchAt, type Span } from "../spans.js";

export const BLOCK_TAG = "recallkit-memory";

const FOREIGN_TAGS = [
  // Coding agents
  "system-reminder",
  "command-(?:name|message|args|contents)",
  "local-command-(?:stdout|stderr|caveat)",
  "bash-(?:input|stdout|stderr)",
  "ide_(?:opened_file|selection|diagnostics)",
  "(?:user-prompt-submit|session-start)-hook",
  "task-notification",
  "environment_(?:context|details)",
  // Other memory plugins
  "active_memory_plugin",
  "(?:relevant|recalled|retrieved)[-_]memories",
  "(?:memory|supermemory|claude-mem|mem0)[-_]context",
  "(?:hindsight|cognee|mem0)[-_]memories",
];

const TAG = new RegExp(
  String.raw`<(/?)(${BLOCK_TAG}|${FOREIGN_TAGS.join("|")})(?:\s[^<>]{0,300})?>` +
    String.raw`|<<<(?:BEGIN|(END))_OPENCLAW_INTERNAL_CONTEXT>>>|^ {0,3}\x60{3}(?![^\n\x60]*\x60)`,
  "gim",
);
const SPACE_AFTER = /\s*/y;

interface Opening {
  start: number;
  end: number;
}

/** A pair in the middle of a sentence is someone talking about it. */
function isInSentence(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - 2), start);
  return /[\p{L},] $|[`"']$/u.test(before) && /^(?: \p{Ll}|[`"',.?])/u.test(text.slice(end, end + 2));
}

/** Takes the space around a block with it, so that the same message reads the same with the block and without. */
function widened(text: string, start: number, end: number): Span {
  let from = start;
  while (from > 0 && /\s/.test(text.charAt(from - 1))) from--;
  return [from, end + (matchAt(SPACE_AFTER, text, end)?.[0].length ?? 0)];
}

function spansOf(text: string, name: string, opening: Opening, closing: Opening): Span[] {
  if (name !== BLOCK_TAG && isInSentence(text, opening.start, closing.end)) return [];
  // The arguments of a slash command are the user's words when they amount to a phrase.
  const isPhrase =
    name === "command-args" &&
    /\S\s+\S+\s+\S/.test(text.slice(opening.end, Math.min(closing.start, opening.end + 200)));
  if (isPhrase) return [widened(text, opening.start, opening.end), widened(text, closing.start, closing.end)];
  return [widened(text, opening.start, closing.end)];
}

/**
 * The blocks that we, a host or another plugin put between a pair of tags. An unpaired tag marks nothing. Our own
 * blocks count wherever they stand; others do not inside a code fence, where the user pasted them.
 */
export function taggedBlocks(text: string): Span[] {
  const spans: Span[] = [];
  if (!text.includes("<")) return spans;
  const open = new Map<string, (Opening & { fenced: boolean })[]>();
  let fenced = false;
  for (let match = matchAt(TAG, text, 0); match; match = TAG.exec(text)) {
    const [whole, slash, tag, end] = match;
    if (whole.endsWith("`")) {
      fenced = !fenced;
      continue;
    }
    const here = { start: match.index, end: TAG.lastIndex };
    if (text[here.start - 1] === "`" && text[here.end] === "`") continue;
    const name = tag?.toLowerCase() ?? "internal-context";
    const openings = open.get(name) ?? [];
    open.set(name, openings);
    if (!slash && !end) {
      if (!fenced || name === BLOCK_TAG) openings.push({ ...here, fenced });
      continue;
    }
    const opening = openings.pop();
    if (!opening) continue;
    spans.push(...spansOf(text, name, opening, here));
    // A fence left open inside a block ends with it.
    fenced = opening.fenced;
  }
  return spans;
}
