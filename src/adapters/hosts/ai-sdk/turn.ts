import type { Message } from "../../../core/api/inputs.js";
import { hash } from "../../../core/ids.js";
import { messageText } from "../../../extractors/text/messages.js";
import { FORGET_TOOL } from "../tools/catalog.js";

/** The parts of the AI SDK's prompt that are the same in versions 6 and 7. */
export interface PromptMessage {
  role: string;
  content: string | readonly { type: string; toolName?: string; toolCallId?: string }[];
  providerOptions?: unknown;
}

/** What the user last said, and what the tool loop has added since. */
export interface Turn {
  /** The same for every step of the tool loop, and when the turn is sent again. */
  id: string;
  /** The index of its last user message. */
  lastAsked: number;
  asked: Message[];
  /** What the model said in earlier steps. */
  said: string[];
  isFirstStep: boolean;
  /** How many of the thread's stored messages the prompt still holds. */
  liveMessages: number;
  /** The ids of the messages before it, as they were stored. */
  earlierIds: string[];
  forgets: boolean;
}

const isSpoken = ({ role }: PromptMessage) => role === "user" || role === "assistant";

/** The SDK hides its own `summary` flag from a middleware, so the caller marks one in `providerOptions`. */
const isSummary = ({ providerOptions }: PromptMessage): boolean => Object(providerOptions).recallkit?.summary === true;

/** The steps of one reply are stored as one message. */
function storedCount(history: readonly PromptMessage[]): number {
  const said = history.filter((message) => isSpoken(message) && !isSummary(message) && messageText(message) !== "");
  return said.filter(({ role }, index) => role === "user" || said[index - 1]?.role !== role).length;
}

export function turnOf(prompt: readonly PromptMessage[]): Turn | undefined {
  const lastAsked = prompt.findLastIndex(({ role }) => role === "user");
  if (lastAsked < 0) return undefined;
  const first = prompt.findLastIndex(({ role }, index) => index < lastAsked && role !== "user") + 1;
  const steps = prompt.slice(lastAsked + 1);

  // The SDK gives a middleware no message ids. What led up to a message tells a second "yes" from a replay.
  const asked: Message[] = [];
  const earlierIds: string[] = [];
  let id = "";
  for (const [index, message] of prompt.slice(0, lastAsked + 1).entries()) {
    if (!isSpoken(message)) continue;
    const text = messageText(message);
    id = hash(id, message.role, text);
    if (index < first) earlierIds.push(id);
    else if (!isSummary(message)) asked.push({ id, role: "user", text });
  }
  return {
    id,
    lastAsked,
    asked,
    said: steps.filter(isSpoken).map(messageText),
    isFirstStep: steps.length === 0,
    liveMessages: storedCount(prompt.slice(0, first)),
    earlierIds,
    forgets: steps.some(
      ({ content }) => Array.isArray(content) && content.some((part) => part.toolName === FORGET_TOOL),
    ),
  };
}

/** A second answer to the same turn is kept beside the first. */
export function replyTo(turn: Turn, finalText: string): Message {
  const text = [...turn.said, finalText].filter(Boolean).join("\n\n");
  return { id: hash(turn.id, "assistant", text), role: "assistant", text };
}

// `providerOptions` can mark the end of a cached prefix, so a message that has them is left whole.

/** Adds the block after the user's words. Joined to their message, it suits models that need roles to alternate. */
export function withRecall(prompt: readonly PromptMessage[], turn: Turn, text: string): readonly PromptMessage[] {
  const message = prompt[turn.lastAsked];
  if (!text || !message) return prompt;
  const part = { type: "text", text };
  return message.providerOptions || typeof message.content === "string"
    ? prompt.toSpliced(turn.lastAsked + 1, 0, { role: "user", content: [part] })
    : prompt.with(turn.lastAsked, { ...message, content: [...message.content, part] });
}

/** Adds the block after the system text. */
export function withBootstrap(prompt: readonly PromptMessage[], text: string): readonly PromptMessage[] {
  if (!text) return prompt;
  const end = prompt.findIndex(({ role }) => role !== "system");
  const system = prompt[end - 1];
  return system && !system.providerOptions
    ? prompt.with(end - 1, { ...system, content: `${system.content}\n\n${text}` })
    : prompt.toSpliced(end, 0, { role: "system", content: text });
}
