import { cuesOf } from "../../extractors/english/claims/cues.js";
import { intentFeatures } from "../../extractors/english/intent.js";
import { Classifier, type Features } from "../../extractors/meaning/classifier.js";
import { UPDATE } from "./change-chance.generated.js";

/** The least chance of a text that says "no longer", "any more" or the like. */
const SET_PHRASE = 0.35;

const model = new Classifier(UPDATE);

/** Words and set phrases alone, so that no tagger is loaded for a read. */
export function changeFeatures(text: string): Features {
  const { names, vectors } = intentFeatures(text);
  const cues = Object.entries(cuesOf(text.slice(0, 500))).flatMap(([cue, holds]) => (holds ? `cue=${cue}` : []));
  return { names: [...names, ...cues], vectors };
}

/** How likely a message is to change, end or correct something. */
export function changeChance(text: string): number {
  const features = changeFeatures(text);
  return Math.max(model.probability(features), features.names.includes("cue=changed") ? SET_PHRASE : 0);
}
