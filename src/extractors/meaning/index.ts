import { wordTableData } from "./table.generated.js";
import { addRow, DIMENSIONS, decodeRows, dot, normalize, WordTable } from "./table.js";

let table: WordTable | undefined;
let centres: Float32Array[] | undefined;

export function wordTable(): WordTable {
  table ??= new WordTable(wordTableData().WORDS, wordTableData().ROWS);
  return table;
}

/** What a text is about, as a unit vector. It is all zeros for a text without Latin letters. */
export const meaningOf = (text: string): Float32Array => normalize(wordTable().sum(text));

/** The cosine of two unit vectors. */
export const similarity = dot;

/** Where the facts lie that a request needs: "a brownie recipe" points at allergies. Compare it with their meaning. */
export function needOf(request: Float32Array): Float32Array {
  const { NEEDS } = wordTableData();
  const need = new Float32Array(DIMENSIONS);
  for (let row = 0; row < DIMENSIONS; row++) addRow(need, NEEDS, row, request[row]);
  return normalize(need);
}

/** The regions of meaning that are nearest to a vector. Stored as keys, they let any store find memories by meaning. */
export function cellsOf(vector: Float32Array, count: number): number[] {
  centres ??= decodeRows(wordTableData().CELLS);
  const closeness = centres.map((centre) => dot(centre, vector));
  const cells: number[] = [];
  for (let best = Math.max(...closeness); best > 0 && cells.length < count; best = Math.max(...closeness)) {
    const cell = closeness.indexOf(best);
    cells.push(cell);
    closeness[cell] = 0;
  }
  return cells;
}
