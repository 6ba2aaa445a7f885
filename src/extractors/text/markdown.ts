import { splitSentences } from "./sentences.js";

export interface Section {
  text: string;
  /** The headings above it, joined by " > ". */
  heading?: string;
}

type Block = Section & { indent: number };

export const PASSAGE_CHARS = 1000;
const HEADING_CHARS = 200;

export const FENCE = /^\s{0,8}(```|~~~)/;
const HEADING = /^ {0,3}(#{1,6})[ \t\u00a0]+(\S.*)$/;
const UNDERLINE = /^ {0,3}(={3,}|-{3,})\s*$/;
const RULE = /^ {0,3}[-*_][-*_ ]{2,80}$/;
export const LIST_MARKER = /^\s{0,16}(?:[-*+•]|\d{1,3}[.)])[ \t\u00a0]+/;

/** Paragraphs, list items and fenced code, each under its headings. Front matter is left out. */
export function blocksOf(markdown: string): Block[] {
  const lines = markdown.replace(/^\uFEFF?---\r?\n\w+:[\s\S]{0,4000}?\n---\r?\n/, "").split(/\r\n?|\n/);
  const blocks: Block[] = [];
  const headings: string[] = [];
  let open: string[] = [];
  let fence: string | undefined;
  const close = (): void => {
    const text = open.join("\n").trim();
    const indent = open[0]?.search(/\S/) ?? 0;
    if (text !== "") blocks.push({ text, indent, heading: headings.filter(Boolean).join(" > ") || undefined });
    open = [];
  };
  const enter = (level: number, title: string): void => {
    headings.length = level - 1;
    headings.push(
      title
        .slice(0, HEADING_CHARS)
        .replace(/ #+\s*$/, "")
        .trim(),
    );
  };

  for (const line of lines) {
    const marker = FENCE.exec(line)?.[1];
    const heading = HEADING.exec(line);
    if (fence || marker) {
      open.push(line);
      if (!fence) fence = marker;
      else if (marker === fence) fence = undefined;
    } else if (heading) {
      close();
      enter(heading[1]?.length ?? 1, heading[2] ?? "");
    } else if (UNDERLINE.test(line) && open.length === 1 && isTitle(open[0] ?? "")) {
      enter(line.includes("=") ? 1 : 2, open.pop() ?? "");
    } else if (line.trim() === "" || RULE.test(line)) {
      close();
    } else {
      if (LIST_MARKER.test(line)) close();
      open.push(line);
    }
  }
  close();
  return blocks;
}

const isTitle = (line: string): boolean => line.length <= 80 && !LIST_MARKER.test(line) && !/[.!?]\s*$/.test(line);

/** Cuts a text between sentences, else between words, else anywhere, into pieces of at most `maxChars`. */
export function pieces(text: string, maxChars: number): string[] {
  if (text.length <= maxChars) return [text];
  const ends = splitSentences(text).map(({ end }) => end);
  const result: string[] = [];
  for (let start = 0, next = 0; start < text.length; ) {
    const limit = start + maxChars;
    let end = limit >= text.length ? text.length : start;
    for (; (ends[next] ?? Number.POSITIVE_INFINITY) <= limit; next++) end = Math.max(end, ends[next] ?? 0);
    if (end === start) end += Math.max(0, text.slice(start, limit).lastIndexOf(" "));
    if (end === start) end = /[\uD800-\uDBFF]/.test(text.charAt(limit - 1)) ? limit - 1 : limit;
    result.push(text.slice(start, end).trim());
    start = end;
  }
  return result.filter(Boolean);
}

/** Text or Markdown as passages of about a paragraph. None crosses a heading. */
export function splitPassages(markdown: string): Section[] {
  const passages: Section[] = [];
  for (const { text, heading } of blocksOf(markdown)) {
    for (const piece of pieces(text, PASSAGE_CHARS)) {
      const last = passages.at(-1);
      if (last && last.heading === heading && last.text.length + piece.length + 2 <= PASSAGE_CHARS) {
        last.text += (LIST_MARKER.test(piece) ? "\n" : "\n\n") + piece;
      } else {
        passages.push({ text: piece, heading });
      }
    }
  }
  // A document of headings alone still says something.
  const bare = passages.length === 0 ? markdown.trim() : "";
  return bare === "" ? passages : pieces(bare, PASSAGE_CHARS).map((text) => ({ text }));
}
