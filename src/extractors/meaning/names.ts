type Value = string | number | boolean | undefined;

/**
 * A feature's name. `["pair", "we", "moved"]` stands for "pair=we moved", and is weighed several times faster, as the
 * text is never put together.
 */
export type Name = string | readonly [label: string, ...values: Value[]];

export const spell = (name: Name): string =>
  typeof name === "string" ? name : `${name[0]}=${name.slice(1).map(String).join(" ")}`;

const [SPACE, QUOTE, COMMA, MINUS, ZERO, EQUALS, BACKSLASH, CLOSE] = [32, 34, 44, 45, 48, 61, 92, 93];

/** The two halves of the hash of the last name: one picks its slot, and the other tells it from its neighbours. */
const hash = new Int32Array(2);

function hashName(name: Name): void {
  let [place, check] = [0x1c9dc5, 0x3779b9];
  const count = typeof name === "string" ? 1 : name.length;
  for (let part = 0; part < count; part++) {
    const value = typeof name === "string" ? name : name[part];
    const text = typeof value === "string" ? value : String(value);
    for (let at = part === 0 ? 0 : -1; at < text.length; at++) {
      const code = at >= 0 ? text.charCodeAt(at) : part === 1 ? EQUALS : SPACE;
      place = Math.imul(place ^ code, 0x2c1b3c6d);
      check = Math.imul(check ^ code, 0x297a2d39) ^ (place >> 15);
    }
  }
  hash[0] = place ^ (place >> 15);
  hash[1] = check;
}

/** A model's named weights in typed arrays, found by the hash of a name. */
class HashedWeights {
  /** For each slot a check, and where its row starts. */
  private readonly slots: Int32Array;
  /** For each name the last sum that it went into, and its weights. No row starts at 0. */
  private readonly rows: Int32Array;
  private sumCount = 0;

  /** Reads the JSON itself, several times faster than an object with so many keys is parsed. */
  constructor(json: string, width: number) {
    let count = 0;
    for (let at = json.indexOf('":['); at >= 0; at = json.indexOf('":[', at + 1)) count++;
    this.slots = new Int32Array(2 << (32 - Math.clz32(1.5 * count)));
    this.rows = new Int32Array(1 + count * (1 + width));
    // Each turn starts at the "{" or "," before a name.
    for (let at = 0, filled = 1; json.charCodeAt(at + 1) === QUOTE; at++) {
      const start = at + 1;
      let isEscaped = false;
      for (at += 2; json.charCodeAt(at) !== QUOTE; at++) {
        if (json.charCodeAt(at) !== BACKSLASH) continue;
        isEscaped = true;
        at++;
      }
      const slot = this.slotOf(isEscaped ? JSON.parse(json.slice(start, at + 1)) : json.slice(start + 1, at));
      this.slots[slot] = hash[1] as number;
      this.slots[slot + 1] = filled++;
      for (at += 2; json.charCodeAt(at) !== CLOSE; ) {
        const sign = json.charCodeAt(++at) === MINUS ? -1 : 1;
        let size = 0;
        if (sign < 0) at++;
        for (let code = json.charCodeAt(at); code !== COMMA && code !== CLOSE; code = json.charCodeAt(++at))
          size = 10 * size + code - ZERO;
        this.rows[filled++] = sign * size;
      }
    }
  }

  /** The slot that holds the name, or else the empty one where it belongs. */
  private slotOf(name: Name): number {
    const { slots } = this;
    const mask = slots.length - 1;
    hashName(name);
    let slot = ((hash[0] as number) << 1) & mask;
    while (slots[slot + 1] !== 0 && slots[slot] !== hash[1]) slot = (slot + 2) & mask;
    return slot;
  }

  addTo(sums: number[], names: readonly Name[]): void {
    const { slots, rows } = this;
    this.sumCount = (this.sumCount + 1) | 0;
    for (const name of names) {
      const row = slots[this.slotOf(name) + 1] as number;
      if (row === 0 || rows[row] === this.sumCount) continue;
      rows[row] = this.sumCount;
      for (let at = 0; at < sums.length; at++) sums[at] = (sums[at] as number) + (rows[row + 1 + at] as number);
    }
  }
}

/** Reading all of a model's weights takes about as long as searching its text for this many names. */
const MAX_SEARCHES = 200;

/** The named weights in a model's JSON. A process that judges one prompt never reads them all. */
export class NamedWeights {
  private hashed?: HashedWeights;
  private searches = 0;

  constructor(private readonly json: string) {}

  /** Adds the weights of each distinct name to the sums, one for each output. */
  addTo(sums: number[], names: readonly Name[]): void {
    if (this.searches >= MAX_SEARCHES) {
      this.hashed ??= new HashedWeights(this.json, sums.length);
      this.hashed.addTo(sums, names);
      return;
    }
    for (const name of new Set(names.map(spell))) {
      for (const [at, weight] of this.search(name).entries()) sums[at] = (sums[at] as number) + weight;
    }
  }

  private search(name: string): number[] {
    const { json } = this;
    this.searches++;
    const key = `${JSON.stringify(name)}:[`;
    let at = json.indexOf(key);
    // An escaped quote lies inside a longer name.
    while (json[at - 1] === "\\") at = json.indexOf(key, at + 1);
    return at < 0 ? [] : JSON.parse(json.slice(at + key.length - 1, json.indexOf("]", at + key.length) + 1));
  }
}
