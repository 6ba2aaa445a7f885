import { matchAt, type Span } from "../spans.js";
import { kindOf } from "./assignments.js";
import { isOrdinaryWord } from "./prose.js";
import { isStandIn, isWord, looksGenerated } from "./values.js";

const ROW = /^[ \t]{0,8}\|.{1,2000}$/gm;
const CELL = /\|[ \t*`]*([^|]*)/g;
/** What a table of fields says of one: a type, a rule or a mark. */
const DESCRIPTION = /^(?:[a-z]+\d{0,2}(?:\(\d+\)|\[\]|\?)|\W+|n\/a|\d{1,3}%?)$/i;

interface Cell {
  text: string;
  start: number;
}

function cellsOf(row: string, offset: number): Cell[] {
  return [...row.matchAll(CELL)].map(({ 0: whole, 1: content = "", index }) => {
    let end = content.length;
    while (end > 0 && " \t*`".includes(content.charAt(end - 1))) end--;
    return { text: content.slice(0, end), start: offset + index + whole.length - content.length };
  });
}

/** A name of up to three words, such as "DB password". */
const nameKind = (text = "") =>
  /^[\w.-]{2,60}(?: [\w.-]{1,20}){0,2}$/.test(text) ? kindOf(text.replaceAll(" ", "_"), "") : undefined;

function isSecret({ text }: Cell, kind: ReturnType<typeof kindOf>, inColumn: boolean): boolean {
  if (!kind || /\s/.test(text) || DESCRIPTION.test(text) || nameKind(text) || isStandIn({ text, quoted: false }))
    return false;
  if (kind !== "password") return text.length >= 12 && looksGenerated(text);
  // Beside a name, a plain word is more often a type or a translation.
  if (isWord(text)) return inColumn && !isOrdinaryWord(text);
  return text.length >= 4 && (inColumn || /[^A-Za-z_.]/.test(text));
}

/** In a Markdown table, the cells below a secret's name, and the cell to the right of one. */
export function tabledSecrets(text: string): Span[] {
  const spans: Span[] = [];
  let columns: ReturnType<typeof kindOf>[] = [];
  let end = Number.NEGATIVE_INFINITY;
  for (let match = matchAt(ROW, text, 0); match; match = ROW.exec(text)) {
    const cells = cellsOf(match[0], match.index);
    const names = cells.map((cell) => nameKind(cell.text));
    const isHeader = match.index > end + 2;
    end = ROW.lastIndex;
    // A first row whose name has a value beside it is no header.
    if (isHeader)
      columns = names.map((kind, at) =>
        cells[at + 1] && isSecret(cells[at + 1] as Cell, kind, false) ? undefined : kind,
      );
    for (const [at, cell] of cells.entries()) {
      if (isSecret(cell, names[at - 1], false) || (!isHeader && isSecret(cell, columns[at], true))) {
        spans.push([cell.start, cell.start + cell.text.length]);
      }
    }
  }
  return spans;
}
