import { RecentMap } from "../../../core/recent-map.js";
import { messageText } from "../../../extractors/text/messages.js";
import { FORGET_TOOL } from "../tools/catalog.js";
import type { ReplyReader } from "./reply.js";
import type { PromptMessage, Turn } from "./turn.js";

/** A turn as its first step showed it, and what the model has done since. */
export interface Loop {
  turn: Turn;
  blocks: { opening: string; recalled: string };
  /** `generateText` passes one object to all the steps of a call. `streamText` passes the caller's, if any. */
  headers: unknown;
  callIds: (string | undefined)[];
}

const OPEN_LOOPS = 200;

/**
 * The tool loops that wait for their next step. `prepareStep` may rewrite the prompt between two steps, even to a lone
 * summary in the user's role, and the SDK tells a middleware neither that nor which call a step belongs to.
 */
export class Loops {
  private readonly waiting = new RecentMap<Loop>(OPEN_LOOPS);
  private started = 0;

  start(turn: Turn, blocks: Loop["blocks"], headers: unknown): Loop {
    this.started++;
    this.waiting.delete(turn.id);
    return { turn, blocks, headers, callIds: [] };
  }

  /** The loop that this prompt goes on with. `seen` is the prompt read as a turn. */
  find(prompt: readonly PromptMessage[], seen: Turn, headers: unknown): Loop | undefined {
    const parts = prompt
      .slice(seen.lastAsked + 1)
      .flatMap(({ content }) => (typeof content === "string" ? [] : content));
    const loops = [...this.waiting.values()];
    const byCall = loops.filter(({ callIds }) =>
      parts.some(({ toolCallId }) => toolCallId && callIds.includes(toolCallId)),
    );
    const byId = seen.isFirstStep ? undefined : this.waiting.get(seen.id);
    if (byId || byCall.length > 0) return byId ?? byCall.at(-1);
    // Nothing of the loop is left. Unless this middleware is known to serve several turns, a prompt that has lost the
    // user's words is a summary of them, and not a next turn.
    const [only] = this.started === 1 ? loops : [];
    if (!only || only.headers !== headers) return undefined;
    const asked = only.turn.asked.at(-1)?.text;
    const at = prompt.findLastIndex((message) => message.role === "user" && messageText(message) === asked);
    return at < 0 || at === seen.lastAsked ? only : undefined;
  }

  /** Notes a step that called tools. */
  pause(loop: Loop, { text, calls }: ReplyReader): void {
    loop.turn.said.push(text);
    loop.turn.forgets ||= calls.some(({ toolName }) => toolName === FORGET_TOOL);
    loop.callIds.push(...calls.map(({ toolCallId }) => toolCallId));
    this.waiting.set(loop.turn.id, loop);
  }

  end(loop: Loop): void {
    this.waiting.delete(loop.turn.id);
  }
}
