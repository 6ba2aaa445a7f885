import type { Message } from "../../../core/api/inputs.js";
import type { Pack, Receipt } from "../../../core/api/records.js";
import { RecentMap } from "../../../core/recent-map.js";
import type { HostMessage } from "./host.js";
import type { Party } from "./party.js";
import type { Runtime } from "./runtime.js";

/** One agent run that a person started. Later hooks are not told who that was. */
export interface Run {
  party: Party;
  sessionKey: string;
  threadId: string;
  startedAt: number;
  prompt: string;
  speaker?: string;
  /** The user's message, once the host has reported it. A retry reports it differently. */
  opener?: Message;
  forgets?: boolean;
  /** Whether the tool policy lets this run read memory. Undefined until the host has said so. */
  mayRecall?: boolean;
  /** The profile, if it went into the system prompt. */
  opening?: Pack;
}

const LIMIT = 1000;

function create() {
  return {
    /** The running service's. Every copy of the module prefers it to a runtime of its own. */
    service: undefined as Runtime | undefined,
    /** By run id. A run is "memoryless" if no person started it, or if memory is off for them. */
    runs: new RecentMap<Run | "memoryless">(LIMIT),
    /** By session key. */
    latestRuns: new RecentMap<Run | "memoryless">(LIMIT),
    /** Who wrote each user message, by its idempotency key. The run's own view of a message leaves that out. */
    senders: new RecentMap<NonNullable<HostMessage["__openclaw"]>>(LIMIT),
    /** By session key: whether the system prompt that was just built offers `memory_search`. */
    searchOffered: new RecentMap<boolean>(LIMIT),
    /** By scope: whether the tool policy denied the last turn `memory_search`. */
    denied: new RecentMap<boolean>(LIMIT),
    /** The last recall's, by scope. */
    receipts: new RecentMap<Receipt>(LIMIT),
  };
}

const KEY = Symbol.for("recallkit.openclaw.v2");

/** One gateway evaluates this module several times and gives each copy different hooks, so their state is global. */
export function shared(): ReturnType<typeof create> {
  const global = globalThis as { [KEY]?: ReturnType<typeof create> };
  global[KEY] ??= create();
  return global[KEY];
}
