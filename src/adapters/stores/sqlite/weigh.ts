/** Rowids, ascending, each with the summed rarity of its terms. */
export interface Weighted {
  rids: number[];
  weights: number[];
}

/** The sums for one stretch of rowids, and a bit for each that has one. They are all zero between calls. */
const STRETCH = 2048;
const sums = new Float64Array(STRETCH);
const marks = new Int32Array(STRETCH / 32);

/** Adds a list's rowids from `cursor` to the end of the stretch, and gives the cursor after them. */
function addStretch(list: readonly number[], cursor: number, start: number, rarity: number): number {
  let at = cursor;
  for (; at < list.length; at++) {
    const offset = (list[at] as number) - start;
    if (offset >= STRETCH) break;
    sums[offset] = (sums[offset] as number) + rarity;
    marks[offset >> 5] = (marks[offset >> 5] as number) | (1 << offset);
  }
  return at;
}

function takeStretch({ rids, weights }: Weighted, start: number): void {
  for (let word = 0; word < marks.length; word++) {
    for (let bits = marks[word] as number; bits !== 0; bits &= bits - 1) {
      const offset = 32 * word + 31 - Math.clz32(bits & -bits);
      rids.push(start + offset);
      weights.push(sums[offset] as number);
      sums[offset] = 0;
    }
    marks[word] = 0;
  }
}

/** Merges ascending lists of rowids a stretch at a time, so each posting is touched once however many lists there are. */
export function weigh(lists: readonly (readonly number[])[], rowCount: number): Weighted {
  const weighted: Weighted = { rids: [], weights: [] };
  const walks = lists.map((list) => ({ list, cursor: 0, rarity: Math.log(1 + rowCount / list.length) }));
  for (;;) {
    let start = Infinity;
    for (const { list, cursor } of walks) if (cursor < list.length) start = Math.min(start, list[cursor] as number);
    if (start === Infinity) return weighted;
    for (const walk of walks) walk.cursor = addStretch(walk.list, walk.cursor, start, walk.rarity);
    takeStretch(weighted, start);
  }
}

/** The heaviest rowids, in order, and the latest first among equals. */
export function heaviest({ rids, weights }: Weighted, count: number, among?: ReadonlySet<number>): number[] {
  const heavierFirst = (a: number, b: number) => (weights[b] as number) - (weights[a] as number) || b - a;
  const kept: number[] = [];
  let floor = -Infinity;
  for (let index = rids.length - 1; index >= 0; index--) {
    if ((weights[index] as number) <= floor || (among && !among.has(rids[index] as number))) continue;
    if (kept.push(index) < 2 * count) continue;
    kept.sort(heavierFirst).length = count;
    floor = weights[kept[count - 1] as number] ?? Infinity;
  }
  return kept
    .sort(heavierFirst)
    .slice(0, count)
    .map((index) => rids[index] as number);
}
