import type { Pack } from "../../../core/api/records.js";
import { hash } from "../../../core/ids.js";
import { messageText } from "../../../extractors/text/messages.js";
import { type PromptMessage, type Turn, turnOf } from "../ai-sdk/turn.js";
import { TOOL_NAMES } from "../tools/catalog.js";
import { narrowed, packsFor, storeTurn, type TurnSettings } from "../turns.js";
import type { Bound } from "./options.js";

export interface ToolOutput {
  callId: string;
  tool: string;
  args: unknown;
  text: string;
}

/** A framework's message in the shape that `turnOf` reads. `tools` are those that it calls. */
export function promptMessage(role: string, text: string, tools: readonly string[] = []): PromptMessage {
  const said = { type: "text", text };
  return { role, content: [said, ...tools.map((toolName) => ({ type: "tool-call", toolName }))] };
}

/**
 * The memory of one turn, for as long as its tool loop runs. Every block is made once and given again at each step,
 * and is added only to what the model is sent, so that the framework never saves one.
 */
export class MemoryTurn {
  private readonly settings: TurnSettings;
  private readonly notes = new Map<string, string>();
  private packs?: ReturnType<typeof packsFor>;
  private readonly shown: Pack[] = [];

  constructor(
    private readonly bound: Bound,
    prompt: readonly PromptMessage[],
    hostThreadId?: string,
  ) {
    const threadId = bound.threadId ?? hostThreadId;
    const firstWords = messageText(prompt.find(({ role }) => role === "user") ?? {});
    this.settings = {
      ...bound,
      threadId: threadId ?? `chat_${hash(firstWords)}`,
      isThreadShared: threadId === undefined,
    };
  }

  async blocks(turn: Turn): Promise<{ opening: string; recalled: string }> {
    this.packs ??= packsFor(this.bound.scope, turn, this.settings).then((packs) => {
      this.shown.push(...[packs.opening, packs.recalled].flatMap((pack) => pack ?? []));
      return packs;
    });
    const { opening, recalled } = await this.packs;
    return { opening: opening?.text ?? "", recalled: recalled?.text ?? "" };
  }

  /** The block for a tool's result, or "". Call it after `blocks`, and for one result at a time. */
  async noteFor({ callId, ...output }: ToolOutput): Promise<string> {
    const { scope, enrich, origin } = this.bound;
    const isOff = this.shown.some(({ receipt }) => receipt.reason === "thread-excluded");
    if (!enrich || isOff || TOOL_NAMES.some((name) => name === output.tool)) return "";
    const known = this.notes.get(callId);
    if (known !== undefined) return known;
    // With a `threadId` a note is given once a thread, but ours are gone from the prompt when the turn ends.
    const exclude = [...(enrich.exclude ?? []), ...this.shown.flatMap(({ items }) => items.map(({ id }) => id))];
    const pack = await scope.enrich({ origin, ...narrowed(enrich, this.settings), exclude, ...output });
    this.shown.push(pack);
    this.notes.set(callId, pack.text);
    return pack.text;
  }

  /** Stores the conversation's last turn, if it ends in a reply. Never rejects. */
  async finish(conversation: readonly PromptMessage[]): Promise<void> {
    const reply = conversation.at(-1);
    const turn = reply?.role === "assistant" ? turnOf(conversation.slice(0, -1)) : undefined;
    if (reply && turn) await storeTurn(this.bound.scope, turn, messageText(reply), this.settings);
  }
}
