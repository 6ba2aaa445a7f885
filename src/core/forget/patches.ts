import { coverage, cutSentences, gistOf, sentencesOf } from "../../extractors/text/restating.js";
import { dataOf, PATCHES_ID, type Patches, patchesRow } from "../bookkeeping.js";
import type { Draft } from "../write/draft.js";
import { PARAPHRASE } from "../write/retract.js";
import { repeats } from "./echoes.js";
import type { Erasure } from "./erasure.js";

/** All that the caller wrote into the briefing, headings included. */
export const patchSentences = ({ sections }: Patches): string[] =>
  sections.flatMap(({ heading, content = "", appended = "" }) => [heading, content, appended].flatMap(sentencesOf));

export async function readPatches(draft: Draft): Promise<Patches | undefined> {
  return dataOf<Patches>((await draft.rowsById([PATCHES_ID])).get(PATCHES_ID));
}

/** Rewrites what the caller wrote into the briefing, and notes what that lost. */
export async function cutPatches(erasure: Erasure, without: (text: string) => string): Promise<void> {
  const patches = await readPatches(erasure.draft);
  if (!patches) return;
  const rest = rewritePatches(patches, without);
  const kept = new Set(patchSentences(rest));
  const lost = patchSentences(patches).filter((sentence) => !kept.has(sentence));
  if (lost.length === 0) return;
  erasure.draft.put(patchesRow(rest));
  erasure.mark({ id: PATCHES_ID, sentences: lost });
  erasure.rewritten.push(PATCHES_ID);
}

/** Cuts forgotten statements out of the patches. */
export async function cutFromPatches(erasure: Erasure, texts: readonly string[]): Promise<void> {
  const patches = await readPatches(erasure.draft);
  if (!patches) return;
  const sentences = patchSentences(patches).map((sentence) => ({ sentence, gist: gistOf(sentence) }));
  const echoes = new Set<string>();
  for (const text of new Set(texts)) {
    const statement = gistOf(text);
    for (const { sentence, gist } of sentences) {
      const isParaphrase = statement.terms.size > 1 && coverage(gist, statement) >= PARAPHRASE;
      if (isParaphrase || repeats(gist, statement)) echoes.add(sentence);
    }
  }
  if (echoes.size > 0) await cutPatches(erasure, (text) => cutSentences(text, (sentence) => echoes.has(sentence)));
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
