type Value = string | number | boolean | undefined;

/**
 * A feature's name. `["pair", "we", "moved"]` stands for "pair=we moved", and is weighed several times faster, as the
 * text is never put together.
 */
export type Name = string | readonly [label: string, ...values: Value[]];

export const spell = (name: Name): string =>
  typeof name === "string" ? name : `${name[0]}=${name.slice(1).map(String).join(" ")}`;

const [SPACE, EQUALS] = [32, 61];
const NAME = /"((?:[^"\\]|\\.)*)":\[/;

const unescaped = (text: string): string => (text.includes("\\") ? JSON.parse(`"${text}"`) : text);

/** The hashes of some names, in two halves: one picks a name's slot, and the other tells it from its neighbours. */
interface Hashes {
  places: number[];
  /** Never 0. */
  checks: number[];
}

/** V8 has many kinds of string. Where it meets them all, it looks a method up anew for every call. */
const { charCodeAt } = String.prototype;

function addHash(name: Name, { places, checks }: Hashes): void {
  let place = 0x1c9dc5;
  let check = 0x3779b9;
  const parts = typeof name === "string" ? [name] : name;
  for (let part = 0; part < parts.length; part++) {
    const value = parts[part];
    const text = typeof value === "string" ? value : `${value}`;
    const { length } = text;
    const end = part + 1 < parts.length ? length + 1 : length;
    for (let at = 0; at < end; at++) {
      const code = at < length ? charCodeAt.call(text, at) : part === 0 ? EQUALS : SPACE;
      place = Math.imul(place ^ code, 0x2c1b3c6d);
      check = Math.imul(check ^ code, 0x297a2d39) ^ (place >> 15);
    }
  }
  places.push(place ^ (place >> 15));
  checks.push(check || 1);
}

function hashesOf(names: readonly Name[]): Hashes {
  const hashes = { places: [], checks: [] };
  for (const name of names) addHash(name, hashes);
  return hashes;
}

/** A model's named weights in one typed array, found by the hash of a name. */
class HashedWeights {
  /** In each slot a check, and then the weights. */
  private readonly slots: Int32Array;
  private readonly mask: number;

  constructor(
    json: string,
    private readonly width: number,
  ) {
    // A text is cut up several times faster than an object with so many keys is parsed.
    const pieces = json.slice(1, -1).split(NAME);
    const { places, checks } = hashesOf(pieces.filter((_, at) => at % 2 === 1).map(unescaped));
    const weights: number[] = JSON.parse(
      `[${pieces
        .filter((_, at) => at % 2 === 0)
        .join("")
        .replaceAll("]", "")}]`,
    );
    this.mask = 2 ** Math.ceil(Math.log2(1 + 1.5 * checks.length)) - 1;
    this.slots = new Int32Array((this.mask + 1) * (1 + width));
    checks.forEach((check, row) => {
      const slot = this.slotOf(places[row] as number, check);
      this.slots[slot] = check;
      for (let at = 0; at < width; at++) this.slots[slot + 1 + at] = weights[row * width + at] as number;
    });
  }

  /** Where the slot starts that holds a name, or else the empty one in which it belongs. */
  private slotOf(place: number, check: number): number {
    const { slots, mask, width } = this;
    for (let next = place; ; next++) {
      const slot = (next & mask) * (1 + width);
      if (slots[slot] === check || slots[slot] === 0) return slot;
    }
  }

  addTo(sums: number[], { places, checks }: Hashes): void {
    const { slots, mask, width } = this;
    // Waiting for memory is most of the cost. Reads that depend on nothing are waited for together.
    const firsts = places.map((place) => slots[(place & mask) * (1 + width)]);
    for (let row = 0; row < checks.length; row++) {
      const check = checks[row] as number;
      if (firsts[row] === 0 || checks.indexOf(check) < row) continue;
      const slot = this.slotOf(places[row] as number, check);
      for (let at = 0; at < width; at++) sums[at] = (sums[at] as number) + (slots[slot + 1 + at] as number);
    }
  }
}

/** Reading all of a model's weights takes about as long as searching its text for this many names. */
const MAX_SEARCHES = 4000;
const ENTRY = /(?:^\{|\d\],)"((?:[^"\\]|\\.)*)":\[/g;

/** The named weights in a model's JSON, sorted by name. A process that judges one prompt never reads them all. */
export class NamedWeights {
  private hashed?: HashedWeights;
  private searches = 0;

  constructor(private readonly json: string) {}

  /** Adds the weights of each distinct name to the sums, one for each output. */
  addTo(sums: number[], names: readonly Name[]): void {
    this.searches += names.length;
    if (this.searches > MAX_SEARCHES) {
      this.hashed ??= new HashedWeights(this.json, sums.length);
      this.hashed.addTo(sums, hashesOf(names));
      return;
    }
    for (const name of new Set(names.map(spell))) {
      for (const [at, weight] of this.search(name).entries()) sums[at] = (sums[at] as number) + weight;
    }
  }

  /** The names stand in order, so the text is halved until one is found. */
  private search(name: string): number[] {
    const { json } = this;
    for (let low = 0, high = json.length; low < high; ) {
      const middle = (low + high) >> 1;
      ENTRY.lastIndex = middle;
      const entry = ENTRY.exec(json);
      const found = entry && entry.index < high ? unescaped(entry[1] as string) : undefined;
      if (found === name) return JSON.parse(json.slice(ENTRY.lastIndex - 1, json.indexOf("]", ENTRY.lastIndex) + 1));
      if (found === undefined || found > name) high = middle;
      else low = middle + 1;
    }
    return [];
  }
}
