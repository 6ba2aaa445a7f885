import { intentFeatures } from "../../src/extractors/english/intent.js";
import { Classifier } from "../../src/extractors/meaning/classifier.js";
import { isTaught, lives, needs, prompts } from "../support/examples.js";
import { type Example, fit, report } from "../support/fit.js";
import { writeGenerated } from "../support/generated.js";
import { adviceRequests, openingPrompts, tasksNotAsked } from "../support/public.js";

const OUTPUTS = ["task", "question", "resume", "none"];
const LABELS = "+?<-";
const LABEL_OF = { task: "+", question: "?", unrelated: "-" };
const CREDIT =
  "Fitted on our own model-written, model-labelled prompts,\n// and on prompts of LongMemEval (MIT), MT-Bench, Vicuna and Self-Instruct (Apache-2.0).";

const example = (text: string, label: string, weight = 1): Example => ({
  features: intentFeatures(text),
  target: LABELS.indexOf(label),
  weight,
});

export async function train(folder: string): Promise<void> {
  const [seen, unseen] = [false, true].map((held) =>
    prompts()
      .filter(({ isHeldOut }) => isHeldOut === held)
      .map(({ text, label }) => example(text, label)),
  );
  // These are many and mostly tasks, so each counts for less.
  const paired = needs()
    .filter(({ isHeldOut }) => !isHeldOut)
    .flatMap(({ tasks, questions, lookAlikes }) => [
      ...tasks.map((text) => example(text, "+", 0.3)),
      ...questions.map((text) => example(text, "?", 0.3)),
      ...lookAlikes.map((text) => example(text, "-", 0.6)),
    ]);
  const probes = lives()
    .filter(isTaught)
    .flatMap(({ probes }) => probes)
    .flatMap(({ kind, text }) => (kind === "untrue" ? [] : example(text, LABEL_OF[kind], 0.6)));
  const set = tasksNotAsked(folder).map((text) => example(text, "-", 2));
  const advice = adviceRequests(folder, 1500).map((text) => example(text, "+", 0.4));
  const openers = openingPrompts(folder, 2000).map((text) => example(text, "-", 0.6));
  const INTENT = fit(OUTPUTS, [...seen, ...paired, ...probes, ...set, ...advice, ...openers], {
    minCount: 3,
    penalty: 2,
    vectorPenalty: 0.3,
  });
  const model = new Classifier(INTENT);
  const shut = (isNone: boolean) => {
    const some = unseen.filter(({ target }) => (OUTPUTS[target] === "none") === isNone);
    return (some.filter(({ features }) => model.probabilities(features).none > 0.5).length / some.length).toFixed(3);
  };
  console.log(
    `Intent: ${report(INTENT, unseen)}; shut for ${shut(true)} of impersonal prompts and ${shut(false)} of the others`,
  );
  writeGenerated("extractors/english/intent.generated.ts", CREDIT, { INTENT });
}
