import { z } from "zod";
import type { BlockOptions } from "../../../core/api/inputs.js";
import type { Scope } from "../../../core/api/scope.js";
import { field, parse } from "../../../core/fields.js";
import { defaultsSchema } from "../../../core/schemas.js";
import { scopeSchema } from "../tools/definition.js";
import { packsFor, storeTurn, switchable, type TurnOptions, turnFields } from "../turns.js";
import { type Loop, Loops } from "./loops.js";
import { ReplyReader, type ResultPart } from "./reply.js";
import { type PromptMessage, type Turn, turnOf, withBootstrap, withRecall } from "./turn.js";

export interface MemoryMiddlewareOptions extends TurnOptions {
  /** The conversation's id. */
  threadId: string;
  /** Adds the profile and pinned memories after the system text. Default: false. */
  bootstrap?: boolean | BlockOptions;
}

/** Structural, because the SDK's own middleware type differs between versions 6 and 7. */
export interface MemoryMiddleware {
  readonly specificationVersion: "v3";
  transformParams<Params extends { prompt: readonly unknown[] }>(call: { params: Params }): Promise<Params>;
  wrapGenerate<Result extends { content: readonly unknown[]; finishReason: unknown }>(call: {
    doGenerate(): PromiseLike<Result>;
    params: object;
  }): Promise<Result>;
  wrapStream<Result extends { stream: unknown }>(call: {
    doStream(): PromiseLike<Result>;
    params: object;
  }): Promise<Result>;
}

const optionsSchema = z.strictObject({
  ...turnFields,
  threadId: field.id,
  bootstrap: switchable(defaultsSchema.shape.bootstrap, false),
});

/** For `wrapLanguageModel`. Recalls once a turn and stores each finished turn. Cheap enough to make for each request. */
export function memoryMiddleware(scope: Scope, options: MemoryMiddlewareOptions): MemoryMiddleware {
  parse(scopeSchema, scope, "scope");
  const settings = parse(optionsSchema, options, "options");
  const loops = new Loops();
  const loopOf = new WeakMap<object, Loop>();

  async function blocksFor(turn: Turn) {
    const { opening, recalled } = await packsFor(scope, turn, settings);
    return { opening: opening?.text ?? "", recalled: recalled?.text ?? "" };
  }

  async function finish(params: object, reply: ReplyReader): Promise<void> {
    const loop = loopOf.get(params);
    const { outcome, text } = reply;
    if (!loop || outcome === "failed") return;
    if (outcome === "tools") return loops.pause(loop, reply);
    loops.end(loop);
    // Half an answer can say the opposite of the whole.
    await storeTurn(scope, loop.turn, outcome === "whole" ? text : "", settings);
  }

  return {
    specificationVersion: "v3",

    async transformParams({ params }) {
      const prompt = params.prompt as readonly PromptMessage[];
      const turn = turnOf(prompt);
      if (!turn) return params;
      const { headers } = params as { headers?: unknown };
      const loop = loops.find(prompt, turn, headers) ?? loops.start(turn, await blocksFor(turn), headers);
      const { blocks } = loop;
      const transformed = {
        ...params,
        prompt: withBootstrap(withRecall(prompt, turn, blocks.recalled), blocks.opening),
      };
      loopOf.set(transformed, loop);
      return transformed;
    },

    async wrapGenerate({ doGenerate, params }) {
      const result = await doGenerate();
      const reply = new ReplyReader();
      for (const part of [...result.content, { type: "finish", finishReason: result.finishReason }]) {
        reply.read(part as ResultPart);
      }
      await finish(params, reply);
      return result;
    },

    async wrapStream({ doStream, params }) {
      const result = await doStream();
      const reply = new ReplyReader();
      const tap = new TransformStream<ResultPart, ResultPart>({
        transform(part, controller) {
          reply.read(part);
          controller.enqueue(part);
        },
        flush: () => finish(params, reply),
      });
      return { ...result, stream: (result.stream as ReadableStream<ResultPart>).pipeThrough(tap) };
    },
  };
}
