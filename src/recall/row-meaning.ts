import { RecentMap } from "../core/recent-map.js";
import type { Row } from "../core/store.js";
import { meaningOf } from "../extractors/meaning/index.js";

/** By row and stamp, which changes with a memory's text. */
const meanings = new RecentMap<Float32Array>(5000);

/** The same memories are weighed for one prompt after another, so their meanings are kept. */
export function meaningOfMemory({ id, seq, text }: Pick<Row, "id" | "seq" | "text">): Float32Array {
  const known = meanings.get(`${id} ${seq}`);
  if (known) return known;
  const meaning = meaningOf(text);
  meanings.set(`${id} ${seq}`, meaning);
  return meaning;
}
