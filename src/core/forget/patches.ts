import { coverage, cutSentences, gistOf, sentencesOf } from "../../extractors/text/restating.js";
import { dataOf, PATCHES_ID, type Patches, patchesRow } from "../bookkeeping.js";
import { PARAPHRASE } from "../write/retract.js";
import { repeats } from "./echoes.js";
import type { Erasure } from "./erasure.js";

/** All that the caller wrote into the briefing, headings included. */
export const patchSentences = ({ sections }: Patches): string[] =>
  sections.flatMap(({ heading, content = "", appended = "" }) => [heading, content, appended].flatMap(sentencesOf));

/** Cuts forgotten statements out of what the caller wrote into the briefing. */
export async function cutFromPatches(erasure: Erasure, texts: readonly string[]): Promise<void> {
  const { draft } = erasure;
  const patches = dataOf<Patches>((await draft.rowsById([PATCHES_ID])).get(PATCHES_ID));
  if (!patches) return;
  const statements = texts.map(gistOf);
  const isEcho = (sentence: string): boolean => {
    const gist = gistOf(sentence);
    return statements.some(
      (statement) => repeats(gist, statement) || (statement.terms.size > 1 && coverage(gist, statement) >= PARAPHRASE),
    );
  };
  const echoes = new Set(patchSentences(patches).filter(isEcho));
  if (echoes.size === 0) return;
  const without = (text: string): string => cutSentences(text, (sentence) => echoes.has(sentence));
  draft.put(patchesRow(rewritePatches(patches, without)));
  erasure.mark({ id: PATCHES_ID, sentences: [...echoes] });
}

/** Rewrites each text of the patches. A section goes if it loses its heading or all its text. */
export function rewritePatches({ sections }: Patches, rewrite: (text: string) => string): Patches {
  const rewritten = sections.map(({ heading, content, appended }) => ({
    heading: rewrite(heading),
    content: content && (rewrite(content) || undefined),
    appended: appended && (rewrite(appended) || undefined),
  }));
  return {
    sections: rewritten.filter(({ heading, content, appended }) => heading && (content ?? appended) !== undefined),
  };
}
