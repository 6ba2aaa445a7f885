export type Span = readonly [start: number, end: number];

/** Replaces each span of the text. Spans may come in any order, and those that overlap or touch count as one. */
export function replaceSpans(text: string, spans: readonly Span[], replacement: string): string {
  let result = "";
  let position = -1;
  for (const [start, end] of [...spans].sort((a, b) => a[0] - b[0])) {
    if (start > position) result += text.slice(Math.max(position, 0), start) + replacement;
    position = Math.max(position, end);
  }
  return result + text.slice(Math.max(position, 0));
}

const MAX_PASSES = 6;

/** Repeats a rewrite until it changes nothing, since a cut can expose a new match. The bound keeps it linear. */
export function untilStable(text: string, rewrite: (text: string) => string): string {
  let current = text;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const next = rewrite(current);
    if (next === current) break;
    current = next;
  }
  return current;
}

/** Runs a sticky or global pattern from an index. */
export function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}
