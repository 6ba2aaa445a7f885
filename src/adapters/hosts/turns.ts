// What every host does in a turn: recall before the model, and store after it.

import { z } from "zod";
import type { BlockOptions, ObserveOptions, Origin, RecallOptions, Scalar } from "../../core/api/inputs.js";
import type { Pack } from "../../core/api/records.js";
import type { Scope } from "../../core/api/scope.js";
import { within } from "../../core/async.js";
import { type MemoryError, toMemoryError } from "../../core/errors.js";
import { callable, field } from "../../core/fields.js";
import { messageEntryId } from "../../core/ids.js";
import { defaultsSchema } from "../../core/schemas.js";
import { replyTo, type Turn } from "./ai-sdk/turn.js";

export interface TurnOptions {
  /** The user's name, in a scope that several people share. */
  speaker?: string;
  /** Stored with each turn. Blocks then hold only what has it. */
  metadata?: Record<string, Scalar>;
  origin?: Origin;
  /** False recalls nothing. */
  recall?: boolean | RecallOptions;
  /** False stores nothing. */
  observe?: boolean | ObserveOptions;
  /** Told of a turn that could not be stored. The model's reply is delivered all the same. */
  onError?: (error: MemoryError) => void;
}

/** The options once they are checked. What is switched off is undefined. */
export interface TurnSettings extends Omit<TurnOptions, "recall" | "observe"> {
  threadId: string;
  /** The host named no thread, so all conversations that open with the same words share this one. */
  isThreadShared?: boolean;
  recall?: RecallOptions;
  bootstrap?: BlockOptions;
  observe?: ObserveOptions;
}

/** A reply waits this long for its turn to be stored, and the write then goes on without it. */
const WRITE_WAIT_MS = 3000;
const MAX_LIVE_IDS = 200;

/** True means the default options, and false none at all. */
export const switchable = <Options>(schema: z.ZodType<Options>, on: boolean) =>
  z.preprocess((value) => (value === true ? {} : value === false ? undefined : value), schema).prefault(on);

export const turnFields = {
  speaker: field.speaker.optional(),
  metadata: field.scalars.optional(),
  origin: field.origin.optional(),
  recall: switchable(defaultsSchema.shape.recall, true),
  observe: switchable(defaultsSchema.shape.observe, true),
  onError: callable<(error: MemoryError) => void>().optional(),
};

/** A block's options, narrowed to the turn's metadata. */
export const narrowed = <Options extends BlockOptions>(options: Options, { metadata }: TurnSettings): Options =>
  metadata ? { ...options, metadata: { ...metadata, ...options.metadata } } : options;

/** The block for the system text, and the block for the user's words. Nothing is in both. */
export async function packsFor(
  scope: Scope,
  turn: Turn,
  settings: TurnSettings,
): Promise<{ opening?: Pack; recalled?: Pack }> {
  const { origin, speaker, bootstrap, recall, isThreadShared } = settings;
  // A shared thread's first profile would go stale, and its latest messages may be another conversation's.
  const threadId = isThreadShared ? undefined : settings.threadId;
  const live = isThreadShared
    ? turn.earlierIds.slice(-MAX_LIVE_IDS).map((id) => messageEntryId(settings.threadId, id))
    : [];
  const opening = bootstrap && (await scope.bootstrap({ threadId, origin, ...narrowed(bootstrap, settings) }));
  const recalled =
    recall &&
    (await scope.recall(turn.asked.map(({ text }) => text).join("\n"), {
      threadId,
      origin,
      askedBy: speaker,
      ...(!isThreadShared && recall.liveFrom === undefined && { liveMessages: turn.liveMessages }),
      ...narrowed(recall, settings),
      exclude: [...(recall.exclude ?? []), ...live, ...(opening?.items.map(({ id }) => id) ?? [])],
    }));
  return { opening, recalled };
}

/** Never rejects. */
export async function storeTurn(scope: Scope, turn: Turn, finalText: string, settings: TurnSettings): Promise<void> {
  const { threadId, origin, speaker, observe, onError } = settings;
  // A request to forget something, and the reply to it, tend to repeat it.
  if (!observe || turn.forgets) return;
  const messages = [...turn.asked.map((message) => ({ ...message, speaker })), replyTo(turn, finalText)];
  const metadata = settings.metadata ? { ...observe.metadata, ...settings.metadata } : observe.metadata;
  const stored = scope
    .observe({ ...observe, threadId, origin, metadata, messages })
    .catch((error) => onError?.(toMemoryError(error, "store_failed", "The turn was not stored")));
  await within({ ms: WRITE_WAIT_MS, what: "Storing the turn" }, () => stored).catch(() => {});
}
