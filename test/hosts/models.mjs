import * as ai6 from "ai6";
import { MockLanguageModelV3 } from "ai6/test";
import * as ai7 from "ai7";
import { MockLanguageModelV4 } from "ai7/test";

export const versions = [
  { version: 6, ai: ai6, Model: MockLanguageModelV3 },
  { version: 7, ai: ai7, Model: MockLanguageModelV4 },
];

const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };

/** The text comes in two pieces, cut inside a word. */
function streamParts({ type, text, ...rest }) {
  if (type !== "text") return [{ type, ...rest }];
  const deltas = [text.slice(0, 3), text.slice(3)].map((delta) => ({ type: "text-delta", id: "t", delta }));
  return [{ type: "text-start", id: "t" }, ...deltas, { type: "text-end", id: "t" }];
}

/** The SDK's mock model. It answers with the steps in `script` (a text, `{ text, reason }`, `{ tool, args }` or an error), then "Fine.". */
export function scriptedModel({ ai, Model }) {
  const script = [];
  const prompts = [];
  function answer({ prompt }) {
    prompts.push(structuredClone(prompt));
    const step = script.shift() ?? "Fine.";
    if (step instanceof Error) throw step;
    const part = step.tool
      ? { type: "tool-call", toolCallId: `c${prompts.length}`, toolName: step.tool, input: JSON.stringify(step.args) }
      : { type: "text", text: step.text ?? step };
    return {
      content: [part],
      finishReason: { unified: step.reason ?? (step.tool ? "tool-calls" : "stop") },
      usage,
      warnings: [],
    };
  }
  const model = new Model({
    doGenerate: async (call) => answer(call),
    async doStream(call) {
      const { content, finishReason } = answer(call);
      const chunks = [...content.flatMap(streamParts), { type: "finish", finishReason, usage }];
      return { stream: ai.simulateReadableStream({ chunks, initialDelayInMs: null, chunkDelayInMs: null }) };
    },
  });
  return { model, script, prompts };
}

/** Runs one turn to its end, and gives its text and the messages that the SDK hands back for the history. */
export async function runTurn(ai, streamed, call) {
  const settings = { stopWhen: ai.stepCountIs(5), maxRetries: 0, ...call };
  const result = streamed ? ai.streamText({ ...settings, onError() {} }) : await ai.generateText(settings);
  const text = await result.text;
  return { text, messages: (await result.responseMessages) ?? (await result.response).messages };
}
