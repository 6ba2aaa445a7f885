import { z } from "zod";
import type { Embedder } from "../../core/ports.js";
import { type EmbedOptions, embedInBatches } from "../../core/vectors.js";
import { type Endpoint, isThrottled, isTooLarge } from "../service/client.js";
import { inputsOf, type Prefixes } from "./inputs.js";

/** A token is at least one byte of UTF-8, so counting bytes keeps within a token limit without a tokeniser. */
export interface Limits {
  textsPerRequest: number;
  bytesPerRequest: number;
}

interface Input {
  text: string;
  bytes: number;
}

const MAX_TEXT_BYTES = 8000;
const MIN_TEXT_BYTES = 64;
/** The special tokens and the prompt that a service adds to each text. */
const OVERHEAD = 16;

/** Cuts between characters and mends lone surrogates. Services refuse those, and blank text. */
function truncated(text: string, maxBytes: number): Input {
  const buffer = new Uint8Array(Math.min(maxBytes, text.length * 3));
  const { written } = new TextEncoder().encodeInto(text, buffer);
  const head = new TextDecoder().decode(buffer.subarray(0, written));
  return head.trim() ? { text: head, bytes: written } : { text: "-", bytes: 1 };
}

const itemSchema = z.object({ index: z.int().optional(), embedding: z.array(z.number()).min(1) });

function replySchema(count: number, dimensions: number | undefined) {
  const data = z
    .array(itemSchema)
    .length(count)
    .transform((items) => items.map(({ index, embedding }, at) => ({ index: index ?? at, embedding })))
    .transform((items) => items.sort((a, b) => a.index - b.index))
    .refine((items) => items.every((item, at) => item.index === at), "the indexes do not match the texts")
    .refine(
      (items) => items.every(({ embedding }) => embedding.length === (dimensions ?? items[0]?.embedding.length)),
      `the vectors do not all have ${dimensions ?? "the same"} dimensions`,
    );
  return z.object({ data });
}

export interface HostedModel {
  service: Endpoint;
  limits: Limits;
  /** The request without its `input`. */
  fields(purpose: EmbedOptions["purpose"]): object;
  dimensions?: number;
  prefixes?: Prefixes;
}

/** The longest run of inputs from the first that is within the limits. It has at least one. */
function nextBatch(inputs: readonly Input[], maxBytes: number): { batch: Input[]; bytes: number } {
  const batch: Input[] = [];
  let bytes = 0;
  for (const input of inputs) {
    if (batch.length > 0 && bytes + input.bytes + OVERHEAD > maxBytes) break;
    batch.push(input);
    bytes += input.bytes + OVERHEAD;
  }
  return { batch, bytes };
}

/** The `embed` of an endpoint that takes `input` and answers with `data`, as OpenAI's and Voyage's do. */
export function hostedEmbed({ service, limits, fields, dimensions, prefixes }: HostedModel): Embedder["embed"] {
  // A request over an account's tokens a minute never passes, and Voyage refuses it as it does one too many. So a
  // refused request shrinks, though not below a size that has passed, and each success lets the next one grow.
  let maxBytes = limits.bytesPerRequest;
  let passedBytes = 0;

  return embedInBatches(async function* (texts, call) {
    const inputs = inputsOf(texts, call?.purpose, prefixes).map((text) => truncated(text, MAX_TEXT_BYTES));
    let maxTexts = limits.textsPerRequest;
    for (let done = 0; done < inputs.length; ) {
      const { batch, bytes } = nextBatch(inputs.slice(done, done + maxTexts), maxBytes);
      const divisible = batch.length > 1 && bytes > passedBytes;
      try {
        const body = { ...fields(call.purpose), input: batch.map((input) => input.text) };
        const reply = replySchema(batch.length, dimensions);
        const { data } = await service.post(body, reply, { signal: call.signal, divisible });
        passedBytes = Math.max(passedBytes, bytes);
        maxBytes = Math.min(Math.max(maxBytes, 2 * bytes), limits.bytesPerRequest);
        done += batch.length;
        yield data.map((item) => Float32Array.from(item.embedding));
      } catch (error) {
        const [first] = batch;
        if (isThrottled(error) && divisible) {
          maxBytes = Math.max(passedBytes, bytes / 4);
        } else if (isTooLarge(error) && batch.length > 1) {
          maxTexts = Math.ceil(batch.length / 2);
        } else if (isTooLarge(error) && first && first.bytes > MIN_TEXT_BYTES) {
          inputs[done] = truncated(first.text, Math.floor(first.bytes / 2));
          maxTexts = limits.textsPerRequest;
        } else {
          // As many bytes can be more tokens in another script, so what has passed is no promise.
          if (isThrottled(error)) passedBytes /= 2;
          throw error;
        }
      }
    }
  });
}
