import { z } from "zod";
import { parse } from "../../core/fields.js";
import type { Embedder } from "../../core/ports.js";
import { endpoint, OPENAI, type ServiceOptions, serviceShape } from "../service/client.js";
import { hostedEmbed, type Limits } from "./hosted.js";
import { embedderId, type Prefixes, prefixesSchema } from "./inputs.js";

export interface OpenAIEmbedderOptions extends ServiceOptions {
  model: string;
  /** Shorter vectors, from a model that offers them. */
  dimensions?: number;
  prefixes?: Prefixes;
  /** The most texts in one request. Default: 2,048 for OpenAI, and 64 for another server. */
  batchSize?: number;
}

const optionsSchema = z.strictObject({
  ...serviceShape,
  model: z.string().min(1),
  dimensions: z.int().positive().optional(),
  prefixes: prefixesSchema,
  batchSize: z.int().min(1).max(2048).optional(),
});

const OPENAI_LIMITS: Limits = { textsPerRequest: 2048, bytesPerRequest: 300_000 };
/** Small enough for a model on a laptop's processor to answer in time. */
const COMPATIBLE_LIMITS: Limits = { textsPerRequest: 64, bytesPerRequest: 64_000 };

/** Embeds with OpenAI, or with any server that has its embeddings endpoint, such as Ollama. */
export function openAIEmbedder(options: OpenAIEmbedderOptions): Embedder {
  const { model, dimensions, prefixes, batchSize, ...connection } = parse(optionsSchema, options, "options");
  const service = endpoint(OPENAI, "embeddings", "embedder_failed", connection);
  const usual = service.isVendor ? OPENAI_LIMITS : COMPATIBLE_LIMITS;
  const limits = { ...usual, textsPerRequest: batchSize ?? usual.textsPerRequest };
  const fields = () => ({ model, dimensions, encoding_format: "float" });
  return {
    id: embedderId(["openai", model, dimensions], prefixes),
    embed: hostedEmbed({ service, limits, fields, dimensions, prefixes }),
  };
}
