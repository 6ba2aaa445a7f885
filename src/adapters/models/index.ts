import { z } from "zod";
import { parse } from "../../core/fields.js";
import type { LanguageModel } from "../../core/ports.js";
import { endpoint, OPENAI, type ServiceOptions, serviceShape } from "../service/client.js";

export interface OpenAIModelOptions extends ServiceOptions {
  model: string;
  /** More fields for each request, such as `temperature`. None is sent by default, as models differ in what they take. */
  parameters?: Record<string, unknown>;
}

const optionsSchema = z.strictObject({
  ...serviceShape,
  model: z.string().min(1),
  parameters: z.record(z.string(), z.json()).optional(),
});

const requestSchema = z.object({ system: z.string(), prompt: z.string() });

/** Reasoning models on open servers put their thoughts first. Some chat templates write the opening tag themselves. */
const THOUGHTS = /^[\s\S]*?(?:<\/think(?:ing)?>|\[\/THINK\])\s*/;
const OPENED = /^\s*(?:<think(?:ing)?>|\[THINK\])/;
/** An answer that starts so has no thoughts before it, and may quote the closing tag. */
const STRUCTURED = /^\s*(?:\{|```)/;

/** Mistral and others give a list of parts, with the reasoning among them. A part may end in the middle of a word. */
const partsSchema = z
  .array(z.object({ type: z.string().default("text"), text: z.unknown().optional() }))
  .transform((parts) =>
    parts.flatMap(({ type, text }) => (/^(?:output_)?text$/.test(type) && typeof text === "string" ? [text] : [])),
  )
  .refine((texts) => texts.length > 0, "the model gave no text")
  .transform((texts) => texts.join(""));

const answerSchema = z
  .union([z.string(), partsSchema], "the model gave no text")
  .transform((text) => (STRUCTURED.test(text) ? text : text.replace(THOUGHTS, "")))
  .refine((text) => !OPENED.test(text), "the model gave only its thoughts");

const choiceSchema = z.object({
  finish_reason: z
    .string()
    .nullish()
    .refine((reason) => reason !== "length" && reason !== "content_filter", "the answer was cut off"),
  message: z.object({ content: answerSchema }),
});
const replySchema = z.object({ choices: z.tuple([choiceSchema], z.unknown()) });

/** A language model behind OpenAI's chat completions endpoint, or any server that has one, such as Ollama. */
export function openAIModel(options: OpenAIModelOptions): LanguageModel {
  const { model, parameters, ...connection } = parse(optionsSchema, options, "options");
  const service = endpoint(OPENAI, "chat/completions", "model_failed", connection);
  return {
    async complete(request) {
      const { system, prompt } = parse(requestSchema, request, "complete");
      const messages = [
        { role: "system", content: system },
        { role: "user", content: prompt },
      ];
      const { choices } = await service.post({ ...parameters, model, messages, stream: false }, replySchema, {
        signal: request.signal,
      });
      return choices[0].message.content;
    },
  };
}
