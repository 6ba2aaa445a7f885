import { createHash } from "node:crypto";
import type { Turn } from "./formats/reader.js";

/** A UUID, or a random id as services make them. Unlike "1" or "session_1", no other file means something else by it. */
const UNIQUE = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?=[a-z]{0,19}\d)[a-z\d]{20}/i;
const MAX_ID_CHARS = 500;

/** 48 bits of a hash: small enough to keep one number for each message of a file. */
export function digest(...parts: unknown[]): number {
  return createHash("sha256").update(JSON.stringify(parts)).digest().readUIntBE(0, 6);
}

const hex = (value: number) => value.toString(16).padStart(12, "0");

/** Times count to the second, so that a file with epoch seconds matches its twin with milliseconds. */
function contentOf({ role, speaker, text, at }: Turn): number {
  const second = at instanceof Date ? Math.floor(at.getTime() / 1000) : at?.slice(0, 19);
  return digest(role, speaker, text.trim().normalize(), second);
}

/**
 * Gives the turns of one file ids that depend on their content alone, not on the file's name or on line numbers. So
 * a copy or a longer file adds only what is new. The file's own id is kept. Where another file could mean something
 * else by it, it comes with a spare one that has a hash of the content.
 */
export class Identities {
  private readonly threads = new WeakMap<object, string>();
  private readonly repeats = new Map<number, number>();
  private readonly firstWithId = new Map<number, number>();

  of(turn: Turn): { threadId: string; id: string; spareId?: string } {
    const content = contentOf(turn);
    const threadId = typeof turn.thread === "string" ? turn.thread : this.nameThread(turn.thread, turn);
    const { id } = turn;
    if (id === undefined) return { threadId, id: this.numbered(content, threadId) };
    const spareId = `${id.slice(0, 100)}~${hex(content)}`;
    const key = digest(threadId, id);
    if (!this.firstWithId.has(key)) this.firstWithId.set(key, content);
    if (this.firstWithId.get(key) !== content || id.length > MAX_ID_CHARS) return { threadId, id: spareId };
    return UNIQUE.test(id) || UNIQUE.test(threadId) ? { threadId, id } : { threadId, id, spareId };
  }

  /** Undefined for a conversation without an id that has had no turn yet. */
  nameOf(thread: Turn["thread"]): string | undefined {
    return typeof thread === "string" ? thread : this.threads.get(thread);
  }

  /** A conversation without an id is known by the message that it is first named with. */
  nameThread(thread: object, opening: Turn): string {
    const name = this.threads.get(thread) ?? `chat-${this.numbered(contentOf(opening))}`;
    this.threads.set(thread, name);
    return name;
  }

  private numbered(content: number, threadId?: string): string {
    const key = digest(threadId, content);
    const count = (this.repeats.get(key) ?? 0) + 1;
    this.repeats.set(key, count);
    return count === 1 ? hex(content) : `${hex(content)}-${count}`;
  }
}
