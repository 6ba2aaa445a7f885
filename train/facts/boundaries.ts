import { boundaryFeatures, isWord, mayBegin } from "../../src/extractors/english/boundaries.js";
import { tag } from "../../src/extractors/english/tagger.js";
import { splitSentences } from "../../src/extractors/text/sentences.js";
import type { LabelledTurn } from "../support/examples.js";
import type { Example } from "../support/fit.js";

/** Gaps in chatter are not labelled. A few of them count a little as "no boundary", so that requests stay whole. */
const UNLABELLED_WEIGHT = 0.15;

/** The gaps at the edges of labelled clauses, and those inside them. */
export function boundaryExamples({ text, labels }: LabelledTurn): Example[] {
  return splitSentences(text).flatMap((sentence) => {
    const tokens = tag(sentence.text);
    const owners = tokens.map(({ start }) =>
      labels.find((label) => label.start <= sentence.start + start && sentence.start + start < label.end),
    );
    const examples: Example[] = [];
    for (let at = 1, start = 0; at < tokens.length; at++) {
      if (!mayBegin(tokens, at)) continue;
      const last = tokens.findLastIndex((token, index) => index < at && isWord(token));
      const isEdge = owners[at] !== owners[last];
      const features = boundaryFeatures(tokens, at, start);
      if (isEdge || owners[at]) examples.push({ features, target: Number(isEdge) });
      else if (labels.length === 0 && last === at - 1)
        examples.push({ features, target: 0, weight: UNLABELLED_WEIGHT });
      if (isEdge || (!owners[at] && last < at - 1)) start = at;
    }
    return examples;
  });
}
