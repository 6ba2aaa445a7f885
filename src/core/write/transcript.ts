import { messageText } from "../../extractors/text/messages.js";
import type { Role } from "../../extractors/types.js";
import type { Message } from "../api/inputs.js";
import { MemoryError } from "../errors.js";
import { LIMITS } from "../fields.js";

/** A user's or assistant's message as it was given. */
export interface Sent {
  message: Message;
  role: Role;
  raw: string;
}

/** The start of the last long transcript that a thread was given. Given again, it need not be cleaned or looked up. */
export interface Checkpoint {
  count: number;
  fingerprint: string;
  /** The positions of messages that had secrets. The fingerprint leaves them out, or it could confirm a guess. */
  secret: number[];
}

/** A shorter transcript is not worth the extra read. */
export const MIN_CHECKPOINT = 40;
/** The last messages are the ones that get edited or regenerated. */
const UNSETTLED = 4;

export function sentIn(messages: readonly Message[]): Sent[] {
  return messages.flatMap((message, index) => {
    const { role } = message;
    if (role !== "user" && role !== "assistant") return [];
    const raw = messageText(message);
    if (raw.length <= LIMITS.messageChars) return raw === "" ? [] : { message, role, raw };
    throw new MemoryError("invalid_input", `input.messages[${index}].content: over ${LIMITS.messageChars} characters`);
  });
}

/** Folds messages into 64 bits. It only has to notice a change, and SHA-256 would cost most of what it saves. */
class Fingerprinter {
  private count = 0;
  private low = 1;
  private high = 2;

  constructor(private readonly sent: readonly Sent[]) {}

  private add(text: string): void {
    let { low, high } = this;
    const last = text.length - 1;
    for (let at = 0; at < last; at += 2) {
      low = Math.imul(low ^ text.charCodeAt(at) ^ (text.charCodeAt(at + 1) << 16), 0x9e3779b1);
      low ^= low >>> 15;
      high = (((high << 13) | (high >>> 19)) + low) | 0;
    }
    this.low = Math.imul(low ^ text.charCodeAt(last), 0x9e3779b1) ^ text.length;
    this.high = Math.imul(high, 0x85ebca6b) ^ this.low;
  }

  /** The fingerprint of the first `count` messages. It goes on from the last call where it can. */
  upTo(count: number, secret: readonly number[], afresh = false): string {
    if (afresh || count < this.count) Object.assign(this, { count: 0, low: 1, high: 2 });
    const omitted = new Set(secret);
    for (; this.count < count; this.count++) {
      const { message, role, raw } = this.sent[this.count] as Sent;
      if (omitted.has(this.count)) continue;
      this.add(`${role}\0${message.id ?? ""}\0${message.speaker ?? ""}`);
      this.add(raw);
    }
    return `${this.low >>> 0}.${this.high >>> 0}`;
  }
}

/** Which of the messages the checkpoint vouches for, and a way to make the next one. */
export function recognise(sent: readonly Sent[], last: Checkpoint | undefined) {
  const fingerprinter = new Fingerprinter(sent);
  const matches = last && last.count < sent.length && fingerprinter.upTo(last.count, last.secret) === last.fingerprint;
  const [known, secret] = matches ? [last.count, new Set(last.secret)] : [0, new Set<number>()];
  return {
    isKnown: (position: number): boolean => position < known && !secret.has(position),
    /** `withSecrets` are among those that were not known. */
    next(withSecrets: readonly number[]): Checkpoint | undefined {
      if (sent.length < MIN_CHECKPOINT) return undefined;
      const count = Math.max(known, sent.length - UNSETTLED);
      const omitted = [...new Set([...secret, ...withSecrets])].filter((position) => position < count);
      return { count, fingerprint: fingerprinter.upTo(count, omitted, !matches), secret: omitted };
    },
  };
}
