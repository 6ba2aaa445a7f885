import type { Message } from "../../core/api/inputs.js";
import type { Entry } from "../../core/api/records.js";
import type { Scope } from "../../core/api/scope.js";
import { cameFrom, messagesOf } from "./taken-ids.js";
import { HOOK_ID } from "./types.js";

const MAX_SAME_TIME = 50;

/**
 * Tells which turns of one thread in a coding agent's log are stored already under another identity. A forked session
 * opens with a copy of its parent's turns, with their ids and times; and a hook may have stored turns without the log.
 */
export class Copies {
  private readonly parents = new Set<string | undefined>();
  private readonly copied = new Set<string | undefined>();
  private fromHooks?: Entry[];
  private diverged = false;
  private inCopy = false;

  constructor(
    private readonly scope: Scope,
    private readonly threadId: string,
  ) {}

  private async isInParent({ id, at }: Message): Promise<boolean> {
    if (this.diverged || !at) return false;
    if (this.copied.has(String(id))) return true;
    const { items } = await this.scope.list({ kinds: ["message"], from: at, to: at, limit: MAX_SAME_TIME });
    const twins = items.filter(({ messageId, scope }) => messageId === id && scope === this.scope.name);
    const parent = twins.some(({ threadId }) => threadId === this.threadId) ? undefined : twins[0]?.threadId;
    this.diverged = parent === undefined;
    if (parent === undefined || this.parents.has(parent)) return !this.diverged;
    this.parents.add(parent);
    for await (const { messageId } of messagesOf(this.scope, parent)) this.copied.add(messageId);
    return true;
  }

  private async takeFromHooks({ role, text = "" }: Message): Promise<boolean> {
    if (!this.fromHooks) {
      this.fromHooks = [];
      for await (const message of messagesOf(this.scope, this.threadId, 1)) {
        if (!message.messageId?.startsWith(HOOK_ID)) break;
        this.fromHooks.push(message);
      }
    }
    const index = this.fromHooks.findIndex((stored) => stored.role === role && cameFrom(stored.text, text));
    return index >= 0 && this.fromHooks.splice(index, 1).length > 0;
  }

  /** Ask for each of the thread's records in order. Tool calls go with the turn before them. */
  async has(message: Message): Promise<boolean> {
    if (message.role === "tool") return this.inCopy;
    this.inCopy = await this.isInParent(message);
    return this.inCopy || this.takeFromHooks(message);
  }
}
