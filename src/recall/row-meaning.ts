import { Lately } from "../core/lately.js";
import type { Row } from "../core/store.js";
import { meaningOf } from "../extractors/meaning/index.js";

/** By row, with its stamp, which changes with a memory's text. */
const meanings = new Lately<string, { seq: number; meaning: Float32Array }>(8000);

/** The same memories are weighed for one prompt after another, so their meanings are kept. */
export function meaningOfMemory({ id, seq, text }: Pick<Row, "id" | "seq" | "text">): Float32Array {
  const known = meanings.get(id);
  if (known?.seq === seq) return known.meaning;
  const meaning = meaningOf(text);
  meanings.set(id, { seq, meaning });
  return meaning;
}
