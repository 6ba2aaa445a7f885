import { z } from "zod";
import { parse } from "../../core/fields.js";
import type { Embedder } from "../../core/ports.js";
import { endpoint, type ServiceOptions, serviceShape, type Vendor } from "../service/client.js";
import { hostedEmbed, type Limits } from "./hosted.js";
import { embedderId } from "./inputs.js";

export interface VoyageEmbedderOptions extends ServiceOptions {
  /** Default: "voyage-4". */
  model?: string;
  /** Another length of vector, from a model that offers several. */
  dimensions?: number;
}

const optionsSchema = z.strictObject({
  ...serviceShape,
  model: z.string().min(1).default("voyage-4"),
  dimensions: z.int().positive().optional(),
});

const VOYAGE: Vendor = { baseURL: "https://api.voyageai.com/v1", keyVariable: "VOYAGE_API_KEY" };
/** The token limit depends on the model. This is the lowest. */
const limits: Limits = { textsPerRequest: 1000, bytesPerRequest: 120_000 };

/** Embeds with Voyage AI, which is told whether each text is a query or a document. */
export function voyageEmbedder(options: VoyageEmbedderOptions = {}): Embedder {
  const { model, dimensions, ...connection } = parse(optionsSchema, options, "options");
  const service = endpoint(VOYAGE, "embeddings", "embedder_failed", connection);
  return {
    id: embedderId(["voyage", model, dimensions]),
    embed: hostedEmbed({
      service,
      limits,
      fields: (purpose) => ({ model, input_type: purpose, truncation: true, output_dimension: dimensions }),
      dimensions,
    }),
  };
}
