import { replaceSpans, untilStable } from "./spans.js";
import { withoutEnvelope } from "./wrappers/envelopes.js";
import { withoutRoutingHeader } from "./wrappers/routing.js";
import { BLOCK_TAG, taggedBlocks } from "./wrappers/tags.js";

export { BLOCK_TAG };

function stripOnce(text: string): string {
  const untagged = replaceSpans(text, taggedBlocks(text), "\n").trim();
  return withoutRoutingHeader(withoutEnvelope(untagged));
}

/** What a person or the model wrote, without injected blocks and host wrappers, trimmed. Linear. */
export function stripWrappers(text: string): string {
  return untilStable(text, stripOnce);
}

const GAP = String.raw`[\s\p{Cf}_\p{Pd}]{0,200}`;
const FORGED_TAG = new RegExp(
  String.raw`[<＜﹤](?=[\s\p{Cf}/／\\]{0,9999}${[...BLOCK_TAG.replace("-", "")].join(GAP)})`,
  "giu",
);

/** Swaps the "<" of anything that a model could read as our tag for "‹", so that the text cannot close or forge it. */
export function defuseTags(text: string): string {
  return text.replace(FORGED_TAG, "‹");
}
